<script lang="ts">
  import type { FormulaPlace } from '$lib/worker/formulas';
  import CodeEditor from '../common/CodeEditor.svelte';

  interface Props {
    value: string;
    label: string;
    place: FormulaPlace;
    id?: string;
    placeholder?: string;
    multiline?: boolean;
    onchange(value: string): void;
  }

  let props: Props = $props();
</script>

<CodeEditor {...props} language="javascript" lines={props.multiline ? 3 : 1} />
