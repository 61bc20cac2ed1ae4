/** SHA-256, in hex. */
export async function digest(data: string | Uint8Array<ArrayBuffer>): Promise<string> {
  const bytes = typeof data === 'string' ? new TextEncoder().encode(data) : data;
  return hex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
}

/** 64 bits of the digest of some data: enough to tell that it changed. */
export async function fingerprint(data: unknown): Promise<string> {
  return (await digest(JSON.stringify(data))).slice(0, 16);
}

/** 128 random bits, in hex. */
export const randomSecret = (): string => hex(crypto.getRandomValues(new Uint8Array(16)));

export const hex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
