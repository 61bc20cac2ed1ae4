/** All that a guest needs, as one text to pass on. It holds the token, so it is as secret as that. */
export interface Invitation {
  serverAddress: string;
  domain: string;
  token: string;
}

export function invitationText({ serverAddress, domain, token }: Invitation): string {
  return `${token}@${domain}@${serverAddress}`;
}

export function readInvitation(text: string): Invitation | undefined {
  const [, token, domain, serverAddress] = /^(\w+)@([^@\s]+)@(\S+)$/.exec(text.trim()) ?? [];
  return token ? { serverAddress, domain, token } : undefined;
}
