import { describe, test } from 'vitest';
import { csvLines } from '../../support/bank';
import { command, days } from '../../support/command';
import { hasReference, reference, startStandIn } from '../../support/servers';

const [FROM, TO] = ['2024-12-25', '2025-01-15'];

/** The stand-in pads its quotes to four places, and lists a day's rows in the bank's order. */
const withoutPadding = (line) => line.replace(/(\.\d*[1-9])0+\b|\.0+\b/g, '$1');
const byDayAndCode = (a, b) => (a.split(',')[2] + a).localeCompare(b.split(',')[2] + b);

describe.skipIf(!hasReference)('the reference notebook, against the bank’s stand-in', () => {
  test.concurrent.for([[[]], [['--faults', '0.25']], [['--limit', '10']]])(
    'gives the expected dollar and euro rates with %j',
    async ([options], { expect, onTestFinished }) => {
      const bank = await startStandIn(options);
      onTestFinished(bank.close);
      const origin = new URL(bank.address).origin;
      const { code, stdout, stderr } = await command([
        ...['run', reference('notebooks/cbr-rates.yaml'), ...days(FROM, TO)],
        ...['--route', `https://www.cbr.ru=${origin}`, '--export', 'CurrencyRate']
      ]);
      const [header, ...lines] = csvLines(await (await fetch(`${origin}/expected.csv?from=${FROM}&to=${TO}`)).text());
      const expected = lines
        .filter((line) => /^(USD|EUR),/.test(line))
        .map(withoutPadding)
        .sort(byDayAndCode);
      expect(code, stderr).toBe(0);
      expect(expected).toHaveLength(44);
      expect(csvLines(stdout)).toEqual([header, ...expected]);
    }
  );
});
