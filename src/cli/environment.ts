import { fail, inField } from '$lib/core/error';
import { mailAddress } from '$lib/io/sinks/letter';
import { MAX_SECRET_LENGTH, secretKey, type Secret } from '$lib/io/http/secrets/secret';
import type { MailServer } from '../server/mail';
import { origin } from './options';

export const MAIL_OPTIONS = { smtp: { type: 'string' }, 'mail-from': { type: 'string' } } as const;

export interface MailValues {
  smtp?: string;
  'mail-from'?: string;
}

/** The login comes from the environment, because any user of a machine can read a command line. */
export function mailServer({ smtp, 'mail-from': from }: MailValues, env: NodeJS.ProcessEnv): MailServer | undefined {
  if (smtp === undefined && from === undefined) return undefined;
  if (smtp === undefined || from === undefined) fail('mail.bothOptions');
  if (!/^smtps?:\/\/[^/@?#]+\/?$/.test(smtp) || !URL.canParse(smtp)) fail('mail.badServer');
  if (!mailAddress.safeParse(from).success) inField('--mail-from', () => fail('notify.badAddress'));
  const { protocol, hostname, port } = new URL(smtp);
  const secure = protocol === 'smtps:';
  const { LOADBOOK_SMTP_USER: user, LOADBOOK_SMTP_PASSWORD: pass = '' } = env;
  return {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || (secure ? 465 : 587)),
    secure,
    from,
    login: user ? { user, pass } : undefined
  };
}

/** Each `LOADBOOK_SECRET_NAME`, bound to the origins in `LOADBOOK_ORIGINS_NAME`. Without those it goes nowhere. */
export function environmentSecrets(env: NodeJS.ProcessEnv): Secret[] {
  return Object.entries(env).flatMap(([variable, text = '']) => {
    const name = /^LOADBOOK_SECRET_(.+)$/.exec(variable)?.[1];
    // A secret that was read from a file often ends in a line break.
    const value = text.replace(/[\r\n]+$/, '');
    if (!name || !value) return [];
    if (value.length > MAX_SECRET_LENGTH) inField(variable, () => fail('secret.tooLong', { limit: MAX_SECRET_LENGTH }));
    const list = `LOADBOOK_ORIGINS_${name}`;
    const origins = inField(list, () => (env[list]?.match(/[^\s,]+/g) ?? []).map(origin));
    return { name: secretKey(name), value, origins };
  });
}
