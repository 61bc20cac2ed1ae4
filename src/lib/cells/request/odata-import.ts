import { UNATTENDED } from '$lib/io/formats/bytes';
import { IncompleteError } from '$lib/io/formats/content';
import { draftLoad, tabularSets, type ODataDraft } from '$lib/io/formats/odata/draft';
import { readMetadata } from '$lib/io/formats/odata/metadata';
import { fail, LoadbookError, reasonOf } from '$lib/core/error';
import { hasProperty } from '$lib/core/error-codes';
import type { Auth } from '$lib/io/http/auth';
import { failedStatus } from '$lib/io/http/retry';
import type { Host } from '../host';
import { descriptionFetcher } from './description';

/** Where 1C publishes OData, below the address of a base. */
const STANDARD_PATH = 'odata/standard.odata/';

export interface ImportedOData {
  /** The names of the entity sets. */
  sets: string[];
  draft(set: string): ODataDraft;
}

/** `url` is that of an OData service, of one of its entity sets, or of a 1C base. */
export async function odataAt(url: string, host: Host, signal: AbortSignal, auth?: Auth): Promise<ImportedOData> {
  const fetchSource = await descriptionFetcher(url, host, signal, auth);
  let refusal: unknown;
  for (const root of possibleRoots(url)) {
    try {
      const model = await readMetadata(await fetchSource(`${root}$metadata`), UNATTENDED);
      const sets = tabularSets(model);
      if (sets.length === 0) fail('odata.noSets');
      return { sets, draft: (set) => draftLoad(model, root, set) };
    } catch (error) {
      if (failedStatus(error) === 401) fail('odata.needsLogin', { cause: reasonOf(error) });
      if (!isWrongAddress(error)) throw error;
      refusal ??= error;
    }
  }
  return fail('odata.notFound', { cause: reasonOf(refusal) });
}

function isWrongAddress(error: unknown): boolean {
  if (!(error instanceof LoadbookError)) return false;
  return (
    error instanceof IncompleteError ||
    hasProperty(error.reason, 'refusal') ||
    error.reason.code === 'odata.notMetadata'
  );
}

/** The likeliest first. Each ends in a slash. */
function possibleRoots(address: string): string[] {
  const { origin, pathname } = new URL(address);
  const known = /^.*\/standard\.odata(?=\/|$)|^.*(?=\/(\$|%24)metadata$)/i.exec(pathname)?.[0];
  if (known !== undefined) return [`${origin}${known}/`];
  const path = pathname.replace(/\/*$/, '/');
  // 1C's web client adds its language to the base's address.
  const base = path.replace(/\/(ru|en|[a-z]{2}_[A-Z]{2})\/$/, '/');
  return [...new Set([path, base + STANDARD_PATH, path.replace(/[^/]+\/$/, '')])].map((each) => origin + each);
}
