import type { PreviewSession } from '$lib/services/editor/preview-session';
import { previewSessionOf, type CellRef, type NotebookRef } from '$lib/services/editor/preview-sessions';
import { workspaceOf } from './workspaces';

type Service<Subject> = (subject: Subject, ...args: never[]) => unknown;

type Bound<Ref, Services> = {
  [Name in keyof Services]: Services[Name] extends (subject: never, ...args: infer Args) => infer Answer
    ? (ref: Ref, ...args: Args) => Promise<Awaited<Answer>>
    : never;
};

type Binder<Ref, Subject> = <Services extends Record<string, Service<Subject>>>(
  services: Services
) => Bound<Ref, Services>;

/**
 * A service takes an object first, such as a workspace, which the page can only name. This turns services into methods
 * that take the name.
 */
export function binder<Ref, Subject>(resolve: (ref: Ref) => Promise<Subject>): Binder<Ref, Subject> {
  return scopedBinder(async (ref, work) => work(await resolve(ref)));
}

/** The same, for an object that is only lent: `lend` calls `work` with it. */
export function scopedBinder<Ref, Subject>(
  lend: (ref: Ref, work: (subject: Subject) => unknown) => Promise<unknown>
): Binder<Ref, Subject> {
  return (services) => {
    const methods = Object.entries(services).map(([name, service]) => [
      name,
      (ref: Ref, ...args: never[]) => lend(ref, (subject) => service(subject, ...args))
    ]);
    return Object.fromEntries(methods);
  };
}

export async function sessionOf({ workspace, notebook }: NotebookRef): Promise<PreviewSession> {
  return previewSessionOf(await workspaceOf(workspace), notebook);
}

export const withWorkspace = binder(workspaceOf);
export const withSession = binder(sessionOf);
export const withCell = binder(async (ref: CellRef) => (await sessionOf(ref)).shown(ref.cell));
