// The forms offer these too, so this file imports nothing: the page must not load the engine.

export const SAVE_MODES = ['upsert', 'insert', 'update', 'replace', 'delete'] as const;
export const JOIN_TYPES = ['inner', 'left', 'anti', 'cross'] as const;
export const CHANNELS = ['browser', 'webhook', 'email'] as const;
/** From the least detail to the most. */
export const LOG_LEVELS = ['errors', 'stages', 'debug', 'full'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];
