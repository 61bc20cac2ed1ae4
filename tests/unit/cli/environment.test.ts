import { expect, onTestFinished, test } from 'vitest';
import { environmentSecrets, mailServer } from '../../../src/cli/environment';
import { startCommand } from '../../support/command';
import { temporaryFolder } from '../../support/folders';
import { failureOf } from '../../support/harness';
import { startFtpServer, startMailServer } from '../../support/services';
import { notebook } from '../../support/notebooks';

test('a secret is bound to the origins that the environment lists, and else to none', () => {
  const env = {
    LOADBOOK_SECRET_A: 'one\n',
    LOADBOOK_ORIGINS_A: 'https://a.test/, http://b.test:81',
    LOADBOOK_SECRET_B: 'two',
    LOADBOOK_SECRET_C: ''
  };
  expect(environmentSecrets(env)).toEqual([
    { name: 'A', value: 'one', origins: ['https://a.test', 'http://b.test:81'] },
    { name: 'B', value: 'two', origins: [] }
  ]);
});

test.each([
  [{ smtp: 'smtp://mail.test' }, 'together'],
  [{ smtp: 'smtp://ann:pass@mail.test', 'mail-from': 'a@example.com' }, 'LOADBOOK_SMTP_PASSWORD'],
  [{ smtp: 'smtp://mail.test', 'mail-from': 'ann' }, 'e-mail address']
])('the mail options %j are refused', async (values, words) =>
  expect(await failureOf(() => mailServer(values, {}))).toContain(words)
);

test('the command reads a listed FTP server with a secret from the environment, and mails through its server', async () => {
  const [ftp, mail] = [await startFtpServer(temporaryFolder({ 'a.csv': 'n\n1\n' }).root), await startMailServer()];
  onTestFinished(async () => void (await Promise.all([ftp.close(), mail.close()])));
  const cells = [
    { id: 'ask', kind: 'request', url: `${ftp.address}/a.csv`, auth: { kind: 'basic', user: 'ann', secret: 'Pass' } },
    { id: 'tell', kind: 'notify', via: 'email', to: 'bob@example.com', text: 'Fetched' }
  ];
  const cwd = temporaryFolder({ 'n.yaml': notebook(cells) }).root;
  const env = { LOADBOOK_SECRET_PASS: 'letmein', LOADBOOK_ORIGINS_PASS: ftp.address };
  const run = (...args) => startCommand(['run', 'n.yaml', '--print', 'ask', ...args], { cwd, env }).result;

  expect((await run()).stderr).toContain('is not listed');
  const { stdout } = await run(
    '--allow',
    ftp.address,
    '--smtp',
    `smtp://127.0.0.1:${mail.port}`,
    '--mail-from',
    'a@example.com'
  );
  expect([stdout, ftp.logins, mail.letters.map(({ to }) => to)]).toEqual(['n\n1\n', ['ann'], [['bob@example.com']]]);
});
