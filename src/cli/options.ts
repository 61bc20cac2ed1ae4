import { parseArgs, type ParseArgsConfig } from 'node:util';
import { fail } from '$lib/model/error';

export function readArguments<const Config extends ParseArgsConfig>(
  config: Config
): ReturnType<typeof parseArgs<Config>> {
  try {
    return parseArgs(config);
  } catch (error) {
    return fail('cli.badArguments', { detail: (error as Error).message });
  }
}

/** The values of a repeatable option such as `--set NAME=VALUE`. */
export function pairs(option: string, shape: string, values: readonly string[] = []): Map<string, string> {
  const found = new Map<string, string>();
  for (const value of values) {
    const [, name, rest] = /^([^=]+)=([^]*)$/.exec(value) ?? fail('cli.pair', { option, shape, value });
    if (found.has(name)) fail('cli.twice', { option, name });
    found.set(name, rest);
  }
  return found;
}

export function origin(value: string): string {
  const url = URL.canParse(value) ? new URL(value) : undefined;
  const exact = url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && !url.host.includes('*');
  return exact ? url.origin : fail('cli.notOrigin', { value });
}

export function routes(values: readonly string[] | undefined): Map<string, string> {
  return new Map([...pairs('--route', 'FROM=TO', values)].map(([from, to]) => [origin(from), origin(to)]));
}
