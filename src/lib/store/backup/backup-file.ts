import { SECRET_PREFIX } from '../repositories/secrets';

/**
 * A backup is gzipped JSON Lines: a `BackupHeader`, a `[key, value]` line for each record, and a `BackupTrailer`.
 * A record of bytes, or of very long text, is one or more `RecordPiece` lines instead.
 * It is written and read as a stream, so its size is not bounded by memory.
 */
export const BACKUP_EXTENSION = '.loadbook.gz';

export interface BackupHeader {
  loadbook: 'backup';
  /** That of the stored records. */
  format: number;
  name: string;
  madeAt: number;
}

/** It has `text` or, in base64, `bytes`. With `more`, the record goes on in the next line. */
export interface RecordPiece {
  key: string;
  text?: string;
  bytes?: string;
  more?: true;
}

export interface BackupTrailer {
  records: number;
}

export interface BackupProgress {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?(share: number): void;
}

/** Saved replies are a cache, and may show what a secret was used for. */
const LEFT_OUT = [SECRET_PREFIX, 'reply/'];

export const isBackedUp = (key: string): boolean => !LEFT_OUT.some((prefix) => key.startsWith(prefix));
