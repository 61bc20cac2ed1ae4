import { message } from '$lib/messages/message';
import { fail, reasonOf } from '$lib/core/error';
import type { Sandbox } from '$lib/sandbox/sandbox';
import { Mutex } from '$lib/store/backends/mutex';
import type { Workspace } from '$lib/store/workspace';
import { readAccess } from './domain/access';
import type { Dial } from './protocol/line';
import { deadLink, localLink, type Link } from './protocol/link';
import type { Provider } from './provider';
import { Publisher } from './domain/publisher';
import { RemoteLink } from './protocol/remote-link';
import type { Rule } from './rules/rule';
import { RuleRunner } from './runner/rule-runner';
import type { LinkedSetting } from './compiler/compiled-rule';
import { readProviders, readRules, readToken } from './settings';

export interface SyncHost {
  /** Fails for a workspace that is gone. */
  workspace(id: string): Promise<Workspace>;
  /** What a workspace is called in this browser. */
  nameOf(id: string): Promise<string | undefined>;
  dial(address: string): Dial;
  sandbox: Sandbox;
}

/** Something that runs for as long as the settings that it was made `from` stay the same. */
interface Running<T> {
  from: string;
  value: T;
  stop(): void;
}

interface Provided {
  link: Link;
  provider: Provider;
  /** What filters and mappings call it. */
  domain(): string;
}

/** All that one workspace does for sync: its providers' connections, its rules, and its own place at a relay. */
export class SyncService {
  readonly #links = new Map<string, Running<Provided>>();
  readonly #runners = new Map<string, Running<RuleRunner>>();
  readonly #publishers = new Map<string, Running<Publisher>>();
  readonly #turns = new Mutex();

  constructor(
    readonly id: string,
    readonly home: Workspace,
    readonly host: SyncHost
  ) {}

  get publisher(): Publisher | undefined {
    return this.#publishers.get(this.id)?.value;
  }

  get providers(): Provided[] {
    return [...this.#links.values()]
      .map(({ value }) => value)
      .sort((a, b) => a.provider.name.localeCompare(b.provider.name));
  }

  get runners(): RuleRunner[] {
    return [...this.#runners.values()]
      .map(({ value }) => value)
      .sort((a, b) => a.setting.rule.name.localeCompare(b.setting.rule.name));
  }

  link(provider: string): Link {
    return this.#provided(provider).link;
  }

  runner(rule: string): RuleRunner {
    return this.#runners.get(rule)?.value ?? fail('sync.noRule');
  }

  /** For a rule that need not be saved. */
  settingFor(rule: Rule, signal: AbortSignal): LinkedSetting {
    const [source, destination] = [rule.sourceProvider_id, rule.destinationProvider_id].map((id) => this.#provided(id));
    return {
      rule,
      home: this.home,
      source: source.link,
      destination: destination.link,
      get domains() {
        return { sourceProvider: source.domain(), destinationProvider: destination.domain() };
      },
      sandbox: this.host.sandbox,
      signal
    };
  }

  /** Starts, restarts and stops things to match the stored settings. */
  refresh(): Promise<void> {
    return this.#turns.run(async () => {
      const { home } = this;
      const [providers, rules, access] = await Promise.all([readProviders(home), readRules(home), readAccess(home)]);
      const tokens = await Promise.all(providers.map(({ id }) => readToken(home, id)));
      const wanted = providers.map((provider, at) => ({ id: provider.id, provider, token: tokens[at] }));
      await keepUp(this.#links, wanted, async ({ provider, token }) => {
        const link = this.#connect(provider, token);
        const { domain: given, workspace = this.id } = provider;
        await link.notice?.(workspace);
        // A workspace's own name only stands in until it has a published one.
        const standsIn = !given || [workspace, await this.host.nameOf(workspace)].includes(given);
        const domain = (): string => (standsIn ? link.publishedAs : undefined) ?? given ?? '';
        return { value: { link, provider, domain }, stop: () => link.close() };
      });

      const linksOf = (rule: Rule): unknown =>
        [rule.sourceProvider_id, rule.destinationProvider_id].map((id) => this.#links.get(id)?.from);
      const running = rules.map((each) => ({ id: each.rule.id, ...each, links: linksOf(each.rule) }));
      await keepUp(this.#runners, running, async ({ rule, paused }) => {
        const end = new AbortController();
        return { value: await RuleRunner.start(this.settingFor(rule, end.signal), paused), stop: () => end.abort() };
      });

      const published = access?.publication ? [{ id: this.id, key: access.key, ...access.publication }] : [];
      await keepUp(this.#publishers, published, async ({ serverAddress, domain, key }) => {
        const value = new Publisher(home, this.host.dial(serverAddress), domain, key);
        return { value, stop: () => value.close() };
      });
      await this.publisher?.refresh();
    });
  }

  /** Tells it of a commit in any workspace of this browser, or of that workspace's deletion. */
  async notice(workspace: string): Promise<void> {
    const links = [...this.#links.values()].map(({ value }) => value.link.notice?.(workspace));
    await Promise.allSettled([...links, workspace === this.id && this.publisher?.refresh()]);
  }

  stop(): Promise<void> {
    return this.#turns.run(() => {
      for (const all of [this.#runners, this.#links, this.#publishers]) {
        for (const { stop } of all.values()) stop();
        all.clear();
      }
    });
  }

  #provided(id: string): Provided {
    return this.#links.get(id)?.value ?? fail('sync.providerGone');
  }

  #connect(provider: Provider, token: string | undefined): Link {
    const onChange = (): void => {
      for (const { value: runner } of this.#runners.values()) {
        const { sourceProvider_id, destinationProvider_id } = runner.setting.rule;
        if ([sourceProvider_id, destinationProvider_id].includes(provider.id)) runner.notice();
      }
    };
    const { kind, enabled, serverAddress, domain, workspace = this.id } = provider;
    if (!enabled) return deadLink('disabled', message('sync.link.disabled'));
    if (kind === 'local')
      return localLink(workspace, () => this.host.workspace(workspace), this.home.head.sample, onChange);
    try {
      if (this.home.head.sample) fail('sync.sampleOnly');
      const dial = this.host.dial(serverAddress ?? '');
      return token && domain ? new RemoteLink(dial, { domain, token }, onChange) : fail('sync.link.noToken');
    } catch (error) {
      return deadLink('failed', reasonOf(error));
    }
  }
}

async function keepUp<Wanted extends { id: string }, T>(
  running: Map<string, Running<T>>,
  wanted: readonly Wanted[],
  start: (wanted: Wanted) => Promise<Omit<Running<T>, 'from'>>
): Promise<void> {
  for (const [id, { stop }] of running) {
    if (wanted.some((each) => each.id === id)) continue;
    stop();
    running.delete(id);
  }
  for (const each of wanted) {
    const [from, old] = [JSON.stringify(each), running.get(each.id)];
    if (old?.from === from) continue;
    old?.stop();
    running.set(each.id, { from, ...(await start(each)) });
  }
}
