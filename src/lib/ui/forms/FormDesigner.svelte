<!-- @component Edits a type's forms, beside a preview that works as the real form will. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Plus from '@lucide/svelte/icons/plus';
  import Star from '@lucide/svelte/icons/star';
  import Trash from '@lucide/svelte/icons/trash';
  import type { Entries } from '$lib/validation/form';
  import type { FormulaPlace } from '$lib/formula/place';
  import { defaultLayout } from '$lib/core/types/form-items';
  import type { FormLayout } from '$lib/core/types/form-layout';
  import type { Attribute } from '$lib/core/types/object-type';
  import type { TypeChange } from '$lib/services/types/type-change';
  import Field from '../common/Field.svelte';
  import Loaded from '../common/Loaded.svelte';
  import Menu from '../common/Menu.svelte';
  import type { MenuItem } from '../common/menu';
  import { engine, Query } from '../engine.svelte';
  import { language, t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { idFrom, reworded } from '../common/naming';
  import LayoutEditor from './LayoutEditor.svelte';
  import TypeForm from './TypeForm.svelte';

  interface Props {
    /** The type as it would be saved. */
    change: TypeChange;
    attributes: Pick<Attribute, 'name' | 'label'>[];
    place: FormulaPlace;
    onchange(forms: FormLayout[]): void;
  }

  let { change, attributes, place, onchange }: Props = $props();
  const workspace = getWorkspace();
  const forms = $derived(change.definition.forms ?? [defaultLayout(attributes)]);
  let chosen = $state<string>();
  const index = $derived(
    Math.max(
      0,
      forms.findIndex(({ id }) => id === chosen)
    )
  );
  const layout = $derived(forms[index]);
  const preview = new Query(() => engine.call('draftForm', workspace.id, change));
  let typed = $state.raw<Entries>({});
  const set = (next: Partial<FormLayout>): void => onchange(forms.with(index, { ...layout, ...next }));

  function add(form: Omit<FormLayout, 'id'>): void {
    const id = idFrom(
      'form',
      forms.map((each) => each.id),
      'form'
    );
    onchange([...forms, { ...form, id }]);
    chosen = id;
  }

  const actions: MenuItem[] = $derived([
    {
      label: t('forms.copy'),
      icon: Copy,
      run: () => add({ ...layout, name: t('forms.copyName', { name: layout.name ?? layout.id }) })
    },
    {
      label: t('forms.new'),
      icon: Plus,
      run: () => add({ name: t('forms.numbered', { number: forms.length + 1 }), items: [] })
    },
    {
      label: t('forms.makeFirst'),
      icon: Star,
      disabled: index === 0,
      run: () => onchange([layout, ...forms.toSpliced(index, 1)])
    },
    {
      label: t(forms.length > 1 ? 'forms.delete' : 'forms.reset'),
      icon: Trash,
      danger: true,
      disabled: !change.definition.forms,
      run: () => onchange(forms.toSpliced(index, 1))
    }
  ]);
</script>

<div class="designer">
  <div class="stack">
    <div class="forms">
      {#if forms.length > 1}
        <Field label={t('forms.edited')}>
          {#snippet children(control)}
            <select {...control} bind:value={() => layout.id, (id) => (chosen = id)}>
              {#each forms as { id, name } (id)}<option value={id}>{words(name || id)}</option>{/each}
            </select>
          {/snippet}
        </Field>
      {/if}
      <Field label={t('forms.name')}>
        {#snippet children(control)}
          <input
            {...control}
            bind:value={
              () => words(layout.name ?? ''), (text) => set({ name: reworded(layout.name, text, language()) })
            }
          />
        {/snippet}
      </Field>
      <Menu label={t('forms.actions')} class="button" items={actions} />
    </div>
    {#key layout.id}<LayoutEditor
        items={layout.items}
        {attributes}
        {place}
        onchange={(items) => set({ items })}
      />{/key}
  </div>
  <section class="preview card stack" aria-label={t('forms.preview')}>
    <p class="muted small">{t('forms.previewText')}</p>
    <Loaded query={preview}>
      {#snippet children(form)}
        {const entries = $derived(
          Object.fromEntries(form.fields.map(({ name }) => [name, typed[name] ?? form.defaults[name]]))
        )}
        <TypeForm
          form={{ ...form, layouts: [layout] }}
          {entries}
          violations={Object.keys(typed).length > 0 ? undefined : []}
          onchange={(next) => (typed = next)}
        />
      {/snippet}
    </Loaded>
  </section>
</div>

<style>
  .designer {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(360px, 100%), 1fr));
    align-items: start;
    gap: 20px;
  }
  @media (min-width: 1100px) {
    .preview {
      position: sticky;
      top: 44px;
    }
  }
  .forms {
    display: flex;
    align-items: end;
    gap: 8px;
  }
  .forms > :global(.field) {
    flex: 1;
  }
</style>
