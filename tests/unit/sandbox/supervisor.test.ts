import { expect, test } from 'vitest';
import { threadSandbox } from '../../../src/cli/sandbox';
import { failureOf } from '../../support/harness';

const run = (code, input?, options?, signal = new AbortController().signal) =>
  threadSandbox.run(code, input, signal, options);

test('a script gets its input, logs, awaits and returns data', async () => {
  const code = 'console.log("got", input); return await Promise.resolve([input.a + "\\0😀", 2n ** 64n + ""])';
  expect(await run(code, { a: 'я' })).toEqual({ value: ['я\0😀', '18446744073709551616'], log: ['got {"a":"я"}'] });
});

test('it reaches nothing outside, and nothing of an earlier script', async () => {
  await run('globalThis.left = 1; Object.prototype.leak = 1');
  const names = ['fetch', 'process', 'require', 'indexedDB', 'postMessage', 'setTimeout', 'std', 'os', 'left', 'leak'];
  const code = 'return input.filter((name) => name in log.constructor("return this")())';
  expect((await run(code, [...names, 'JSON'])).value).toEqual(['JSON']);
  expect(await failureOf(() => run('await import("node:fs")'))).toContain('could not load module');
});

test.each([
  ['let a;\nnull.b', {}, 'failed on line 2: TypeError'],
  ['\n\nlet = = 1', {}, 'failed on line 3: SyntaxError'],
  ['throw "no"', {}, 'The script failed: no'],
  ['const f = () => f() + 1; f()', {}, 'stack overflow'],
  ['await new Promise(() => {})', {}, 'a promise that nothing can settle'],
  ['for (;;) try { for (;;); } catch {}', { seconds: 0.1 }, 'stopped after 0.1 s'],
  ['/(a+)+$/.test("a".repeat(99) + "b")', { seconds: 0.1 }, 'stopped after 0.1 s'],
  ['const all = []; for (;;) all.push(new ArrayBuffer(1e8))', { seconds: 100 }, 'more than 512 MB']
])('%j ends with a clear error, and the next script runs', async (code, options, words) => {
  const [failure, next] = await Promise.all([failureOf(() => run(code, null, options)), run('return 1')]);
  expect([failure, next.value]).toEqual([expect.stringContaining(words), 1]);
});

test.each([
  'async function f() { throw new Error("lost") }\nf()',
  'const f = async () => { await 0; throw new Error("lost") }\n;[1].map(f)',
  '(async function again(n) { if (n) again(n - 1); else throw new Error("lost") })(2)',
  'class A { static async f() { throw new Error("lost") } }\nA.f()',
  '({ async ["f"]() { throw new Error("lost") } }).f()',
  'Promise.resolve().then(() => { throw new Error("lost") })',
  'Promise.resolve(Promise.reject(new Error("lost"))).finally(() => {})',
  'new Promise(() => { throw new Error("lost") })',
  'Promise.all([Promise.reject(new Error("lost"))])',
  '(async function* () { throw new Error("lost") })().next()'
])('an error that nothing awaits fails the script: %j', async (code) =>
  expect(await failureOf(() => run(`${code}\nreturn 1`))).toContain('failed on line 1: Error: lost')
);

test('one that is handled, however late, does not, and async functions behave as written', async () => {
  const code = `
    const fail = async () => { throw 1 }
    const late = fail()
    await Promise.allSettled([fail(), fail().catch(() => {}), (async () => fail())()])
    try { await late } catch {}
    try { for await (const each of (async function* () { yield fail() })()); } catch {}
    class A { f() { return 1 } }
    class B extends A { n = 2; async f(a, { b } = { b: 4 })
      { var a = a || 0; return [super.f(), this.n, a, b, arguments.length] } }
    const twice = async n => async () => ({ n })
    ;[late].length
    return [await new B().f(3), await (await twice(5))(), late instanceof Promise]`;
  expect((await run(code)).value).toEqual([[1, 2, 3, 4, 1], { n: 5 }, true]);
});

test('Cancel stops a running script, whose log has been heard', async () => {
  const cancel = new AbortController();
  const running = run(
    'log("in"); for (;;);',
    null,
    { seconds: 600, onLog: (line) => cancel.abort(line) },
    cancel.signal
  );
  await expect(running).rejects.toBe('in');
  expect((await run('for (let n = 0; n < 5000; n++) log(n)')).log).toHaveLength(1000);
});
