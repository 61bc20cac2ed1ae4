// This is JavaScript so that Node can start it as a thread straight from the source, as the tests do.
import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant } from 'quickjs-emscripten-core';

/** @import { QuickJSContext, QuickJSHandle, QuickJSWASMModule } from 'quickjs-emscripten-core' */
/** @import { Job, Report } from './sandbox' */

const PAGES_IN_MEGABYTE = 16;
const FIRST_MEGABYTES = 16;
const WARM_BYTES = 64 * 1024 * 1024;
const STACK_BYTES = 200_000;
const LOG_LINES = 1000;
const LINE_LENGTH = 2000;

/**
 * Makes `__watch`, and `lost`, which lists the promises that failed with nothing to handle them. Both `await` and
 * `then` read a promise's constructor, which is how a handler is noticed.
 */
const WATCHER = `
  const Native = Promise;
  const { then } = Native.prototype;
  const [lost, handled] = [new Map(), new WeakSet()];
  let own = false;
  const watch = (promise) => {
    own = true;
    try {
      then.call(promise, undefined, (error) => handled.has(promise) || lost.set(promise, error));
    } finally {
      own = false;
    }
    return promise;
  };
  Object.defineProperty(Native.prototype, 'constructor', {
    get() {
      if (!own) handled.add(this), lost.delete(this);
      return Native;
    }
  });
  const generators = Object.getPrototypeOf(async function* () {}).prototype;
  for (const [owner, name] of [[Native.prototype, 'then'], ...['next', 'return', 'throw'].map((name) => [generators, name])]) {
    const method = owner[name];
    owner[name] = function (...values) {
      return watch(method.apply(this, values));
    };
  }
  globalThis.Promise = new Proxy(Native, { construct: (...values) => watch(Reflect.construct(...values)) });
  Object.defineProperty(globalThis, '__watch', { value: watch });`;

/**
 * Gives the script `log` and `console`, and gives the thread a function that calls the script on JSON text. That one
 * resolves with a function for the result, to be called once all work has ended, awaited or not.
 */
const BOOT = `(write) => {
  const { parse, stringify } = JSON;
  const shown = (value) => (typeof value === 'object' && !(value instanceof Error) ? stringify(value) : String(value));
  let lines = 0;
  const log = (...values) => {
    if (++lines <= ${LOG_LINES}) write(lines < ${LOG_LINES} ? values.map(shown).join(' ').slice(0, ${LINE_LENGTH}) : '…');
  };
  Object.assign(globalThis, { log, console: { log, info: log, warn: log, error: log, debug: log } });
  ${WATCHER}
  return async (script, input) => {
    const result = await script(parse(input));
    return () => {
      for (const error of lost.values()) throw error;
      return stringify(result);
    };
  };
}`;

/**
 * The inside of a sandbox's thread: a function that runs each job in a new QuickJS runtime. The memory limit is the
 * size of the WebAssembly memory, because QuickJS's own accounting misses some allocations.
 * @param {(report: Report) => void} report
 * @returns {(job: Job) => Promise<void>}
 */
export function serve(report) {
  /** @type {WebAssembly.Memory | undefined} */
  let wasmMemory;
  /** @type {QuickJSWASMModule | undefined} */
  let quickjs;
  return async (job) => {
    const maximum = job.megabytes * PAGES_IN_MEGABYTE;
    const memory = (wasmMemory ??= new WebAssembly.Memory({ initial: FIRST_MEGABYTES * PAGES_IN_MEGABYTE, maximum }));
    const nearlyFull = () => memory.buffer.byteLength > 0.9 * job.megabytes * 1024 * 1024;
    try {
      quickjs ??= await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
      report({ kind: 'began' });
      const context = quickjs.newContext();
      context.runtime.setMaxStackSize(STACK_BYTES);
      const ending = evaluate(context, job, (line) => report({ kind: 'log', line }));
      if (ending.kind !== 'returned') {
        // With no memory left even for an error, QuickJS throws null.
        const full = nearlyFull() || (ending.kind === 'threw' && /^InternalError: out of memory/.test(ending.text));
        return report(full ? { kind: 'outOfMemory' } : ending);
      }
      const grown = memory.buffer.byteLength > WARM_BYTES;
      if (!grown) context.dispose();
      report({ ...ending, grown });
    } catch (error) {
      if (nearlyFull()) report({ kind: 'outOfMemory' });
      else if (error instanceof RangeError) report({ kind: 'threw', text: 'InternalError: stack overflow' });
      else report({ kind: 'crashed', detail: String(error) });
    }
  };
}

/**
 * Handles are freed only after a return: any other ending is the thread's last.
 * @param {QuickJSContext} context
 * @param {Job} job
 * @param {(line: string) => void} log
 * @returns {Report}
 */
function evaluate(context, { code, library, input }, log) {
  const write = context.newFunction('write', (line) => void log(context.getString(line)));
  const boot = context.evalCode(BOOT, 'boot').unwrap();
  const call = context.callFunction(boot, context.undefined, write).unwrap();
  context.evalCode(library, 'library').unwrap().dispose();
  const script = context.evalCode(`(async function (input) {${code}\n})`, 'script', { type: 'global' });
  if (script.error) return thrown(context, script.error);
  const text = context.newString(input);
  const promise = context.callFunction(call, context.undefined, script.value, text).unwrap();
  const jobs = context.runtime.executePendingJobs();
  if (jobs.error) return thrown(context, jobs.error);
  const state = context.getPromiseState(promise);
  if (state.type === 'pending') return { kind: 'neverEnds' };
  if (state.type === 'rejected') return thrown(context, state.error);
  const result = context.callFunction(state.value, context.undefined);
  if (result.error) return thrown(context, result.error);
  const json = context.typeof(result.value) === 'string' ? context.getString(result.value) : undefined;
  for (const handle of [result.value, state.value, promise, text, script.value, call, boot, write]) handle.dispose();
  return { kind: 'returned', json, grown: false };
}

/**
 * @param {QuickJSContext} context
 * @param {QuickJSHandle} handle
 * @returns {Report}
 */
function thrown(context, handle) {
  const error = context.dump(handle);
  const words = typeof error === 'object' ? JSON.stringify(error) : String(error);
  const text = typeof error?.message === 'string' ? `${error.name ?? 'Error'}: ${error.message}` : words;
  const line = /\bscript:(\d+)/.exec(error?.stack ?? '')?.[1];
  return { kind: 'threw', text: text.slice(0, LINE_LENGTH), line: line === undefined ? undefined : Number(line) };
}
