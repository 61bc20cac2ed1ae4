import type { SandboxJob, Report } from './sandbox';

export function serve(report: (report: Report) => void): (job: SandboxJob) => Promise<void>;
