import type { Job, Report } from './sandbox';

export function serve(report: (report: Report) => void): (job: Job) => Promise<void>;
