/**
 * The code of each wording whose key was renamed, by its new key. Codes are stored in runs, logs, rejected rows and
 * schedules, and sent to sync peers, so they never change. Any other wording's code is its key.
 */
export const CODE_OF_KEY = {
  'run.verbatim': 'run.said'
} as const;
