<!-- @component Highlighted text of several lines. Emptying it removes the key. -->
<script lang="ts">
  import type { CodeLanguage } from '../../common/code-mirror';
  import CodeEditor from '../../common/CodeEditor.svelte';
  import { getCellEditor } from '../cell-view';
  import CellField from './CellField.svelte';
  import type { FieldProps } from './field';

  interface Props extends FieldProps {
    language: CodeLanguage;
    placeholder?: string;
    lines?: number;
  }

  let { language, placeholder, lines = 3, ...field }: Props = $props();
  const editor = getCellEditor();
</script>

<CellField wide {...field}>
  {#snippet children(control)}
    <CodeEditor
      {language}
      {placeholder}
      {lines}
      label={field.label}
      invalid={control['aria-invalid']}
      value={String(editor.get(field.path) ?? '')}
      onchange={(text) => editor.set(field.path, text || undefined)}
    />
  {/snippet}
</CellField>
