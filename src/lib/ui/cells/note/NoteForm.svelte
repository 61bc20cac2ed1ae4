<script lang="ts">
  import CodeEditor from '../../common/CodeEditor.svelte';
  import { labelText, relabelled } from '../session/labels';
  import { getSession } from '../session/session.svelte';
  import { language, t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';

  let { cell, editor }: CellProps<'note'> = $props();
  const session = getSession();
</script>

<CodeEditor
  autofocus={session.fresh === cell.id}
  value={labelText(cell.text, language())}
  language="markdown"
  label={t('editor.noteText')}
  placeholder={t('editor.notePlaceholder')}
  lines={3}
  onchange={(text) => editor.set(['text'], relabelled(cell.text, language(), text))}
/>
