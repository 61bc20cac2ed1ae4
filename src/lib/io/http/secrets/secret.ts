/** A password, token or key. It is sent only to its origins, and a notebook knows only its name. */
export interface Secret {
  name: string;
  value: string;
  origins: readonly string[];
}

/** Gives `use` a secret's latest value while no other run has it, and stores the value that `use` returns. */
export type RotateSecret = (name: string, use: (current: string) => Promise<string>) => Promise<void>;

/** It can end an environment variable's name. Letter case does not tell two secrets apart. */
export const SECRET_NAME = /^[A-Za-z][A-Za-z\d_]{0,63}$/;

export const MAX_SECRET_LENGTH = 8000;

/** What stands in a secret's place wherever a call is shown. */
export const MASK = '********';

export function secretKey(name: string): string {
  return name.toUpperCase();
}

/** The origin of an http, https or ftp address; undefined for any other text. */
export function originOf(address: string): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url && /^(https?|ftp):$/.test(url.protocol) && !/[*{]/.test(url.host) ? url.origin : undefined;
}
