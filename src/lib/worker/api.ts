import { fail } from '$lib/core/error';
import { alertsApi } from './alerts';
import { editingApi } from './editing';
import { formsApi } from './forms';
import type { laterApi } from './later-api';
import { notebooksApi } from './notebooks';
import { runsApi } from './runs';
import { savingApi } from './saving';
import { watchSchedules } from './scheduler';
import { shapingApi } from './shaping';
import { versionsApi } from './versions';
import { workspacesApi } from './workspaces';

/** What it takes to show a notebook and run it. */
const firstApi = {
  ...alertsApi,
  ...editingApi,
  ...formsApi,
  ...notebooksApi,
  ...runsApi,
  ...savingApi,
  ...shapingApi,
  ...versionsApi,
  ...workspacesApi,
  watchSchedules
};

/** All that the page can ask of the worker. Arguments and answers are plain, bounded data. */
export type Api = typeof firstApi & typeof laterApi;

let later: Promise<{ laterApi: Partial<Api> }> | undefined;

function loadLater(): NonNullable<typeof later> {
  return (later ??= import('./later-api').catch(() => {
    later = undefined;
    return fail('app.workerMissing');
  }));
}

export async function answer(method: keyof Api, args: unknown[]): Promise<unknown> {
  const api: Partial<Api> = method in firstApi ? firstApi : (await loadLater()).laterApi;
  return (api[method] as (...values: unknown[]) => unknown)(...args);
}
