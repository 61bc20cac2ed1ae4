<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleSlash from '@lucide/svelte/icons/circle-slash';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { RunOutcome } from '$lib/runtime/run/record';

  const LOOKS = {
    running: [LoaderCircle, 'accent'],
    succeeded: [CircleCheck, 'good'],
    recovered: [CircleCheck, 'warn'],
    failed: [CircleX, 'bad'],
    cancelled: [CircleSlash, 'muted'],
    interrupted: [TriangleAlert, 'warn']
  } as const;

  let { status }: { status: RunOutcome } = $props();
  const [Icon, tone] = $derived(LOOKS[status]);
</script>

<Icon size={16} color="var(--{tone})" class={status === 'running' ? 'spin' : ''} />
