import type { Host } from '$lib/cells/host';
import type { Workspace } from '$lib/store/workspace';
import { systemClock } from '$lib/core/time/clock';
import { Pacer } from '$lib/io/http/pacer';
import { smtpMailer } from '../server/mail';
import type { Upstream, UpstreamOptions } from '../server/upstream';
import { environmentSecrets, MAIL_OPTIONS, mailServer, type MailValues } from './environment';
import { origin, routes } from './options';
import { rotationInHome } from './refresh-tokens';
import { threadSandbox } from './sandbox';
import { workspaceHost } from '$lib/services/connection/host';

/** The options of every command that runs notebooks. */
export const HOST_OPTIONS = {
  route: { type: 'string', multiple: true },
  allow: { type: 'string', multiple: true },
  'plain-ftp': { type: 'string', multiple: true },
  ...MAIL_OPTIONS
} as const;

interface HostValues extends MailValues {
  route?: string[];
  allow?: string[];
  'plain-ftp'?: string[];
}

/** Reads the options at once, so that a mistake in them changes no workspace. */
export function commandHost(values: HostValues): { of(workspace: Workspace): Host; close(): Promise<void> } {
  const routed = routes(values.route);
  const ftp = new Set([...(values.allow ?? []).map(origin), ...routed.keys()]);
  const secrets = environmentSecrets(process.env);
  const smtp = mailServer(values, process.env);
  const upstream = upstreamOnDemand({ routes: routed, ftp, plainFtp: values['plain-ftp']?.map(origin) });
  const platform = {
    transport: upstream,
    pacer: new Pacer(systemClock),
    sandbox: threadSandbox,
    secrets: async () => secrets,
    rotateSecret: rotationInHome(secrets, process.env),
    mail: smtp && smtpMailer(smtp)
  };
  return { of: (workspace) => workspaceHost(workspace, platform), close: () => upstream.close() };
}

/** The HTTP client takes a tenth of a second to load, so that waits for the first call. */
function upstreamOnDemand(options: UpstreamOptions): Omit<Upstream, 'within'> {
  let upstream: Promise<Upstream> | undefined;
  const load = async (): Promise<Upstream> => {
    const { upstreamTransport } = await import('../server/upstream');
    const { forwardProxiesIn } = await import('../server/forward-proxy');
    return upstreamTransport({ ...options, proxies: forwardProxiesIn(process.env) });
  };
  return {
    paced: true,
    send: async (...call) => (await (upstream ??= load())).send(...call),
    close: async () => (await upstream)?.close()
  };
}
