import ArrowDown from '@lucide/svelte/icons/arrow-down';
import ArrowUp from '@lucide/svelte/icons/arrow-up';
import ChevronsDownUp from '@lucide/svelte/icons/chevrons-down-up';
import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
import CircleDot from '@lucide/svelte/icons/circle-dot';
import Code from '@lucide/svelte/icons/code';
import Copy from '@lucide/svelte/icons/copy';
import Eye from '@lucide/svelte/icons/eye';
import FastForward from '@lucide/svelte/icons/fast-forward';
import Pencil from '@lucide/svelte/icons/pencil';
import Play from '@lucide/svelte/icons/play';
import Power from '@lucide/svelte/icons/power';
import Redo from '@lucide/svelte/icons/redo-2';
import StepForward from '@lucide/svelte/icons/step-forward';
import Trash from '@lucide/svelte/icons/trash-2';
import Undo from '@lucide/svelte/icons/undo-2';
import type { Cell } from '$lib/cells';
import { CELL_VIEWS, wordingOf } from '../views';
import { t } from '../../preferences.svelte';
import type { Command } from '../../common/commands.svelte';
import { MODES, type Session } from './session.svelte';
import { hasFlow } from '$lib/cells/flow';

/** What can be done to one cell. With none, they are all listed, and none can be run. */
export function cellCommands(session: Session, id: string | undefined): Command[] {
  const { launcher, draft } = session;
  const { breakpoints, running } = launcher;
  const [cell, index] = [session.cell(id), session.indexOf(id)];
  const own = id ?? '';
  const idle = hasFlow(cell, 'none') || cell?.disabled;
  const showSource = (): void => void (session.inSource.add(own) && session.open(own));
  const commands: Command[] = [
    {
      label: t('editor.runUpTo'),
      icon: FastForward,
      keys: ['Mod+Shift+Enter'],
      disabled: running || idle,
      run: () => session.start({ until: own })
    },
    {
      label: t(breakpoints.has(own) ? 'editor.removeBreakpoint' : 'editor.addBreakpoint'),
      icon: CircleDot,
      keys: ['F9'],
      disabled: idle,
      run: () => launcher.toggleBreakpoint(own)
    },
    { label: t('editor.showSource'), icon: Code, run: showSource },
    {
      label: t('editor.moveUp'),
      icon: ArrowUp,
      keys: ['Alt+ArrowUp'],
      disabled: index === 0,
      run: () => session.move(own, -1)
    },
    {
      label: t('editor.moveDown'),
      icon: ArrowDown,
      keys: ['Alt+ArrowDown'],
      disabled: index === draft.cells.length - 1,
      run: () => session.move(own, 1)
    },
    {
      label: t('editor.duplicateCell'),
      icon: Copy,
      keys: ['D'],
      outsideFields: true,
      run: () => session.duplicate(own)
    },
    {
      label: t(cell?.disabled ? 'editor.enable' : 'editor.disable'),
      icon: Power,
      keys: ['X'],
      outsideFields: true,
      run: () => session.setInCell(own, ['disabled'], cell?.disabled ? undefined : true)
    },
    {
      label: t('editor.deleteCell'),
      icon: Trash,
      keys: ['Delete'],
      outsideFields: true,
      danger: true,
      run: () => session.remove(own)
    }
  ];
  return commands.map((command) => ({ ...command, disabled: !cell || command.disabled }));
}

export function notebookCommands(session: Session): Command[] {
  const { document, launcher, draft, collapsed, editing } = session;
  const selected = session.mode === 'cells' ? session.cell(session.selected)?.id : undefined;
  const paused = Boolean(session.run?.live?.pausedAt);
  const blocker = session.look?.blocking[0];
  const neighbour = (by: number): string | undefined => draft.cells[session.indexOf(selected) + by]?.id ?? selected;
  const onCell = { disabled: !selected, outsideFields: true };
  const add = (kind: Cell['kind']): void =>
    session.add(kind, selected ? session.indexOf(selected) + 1 : draft.cells.length);

  function runAndMoveOn(): void {
    void session.runCell(selected!);
    if (hasFlow(session.cell(selected), 'none')) editing.delete(selected!);
    void session.focus(neighbour(1));
  }

  return [
    {
      label: t('editor.runAll'),
      icon: Play,
      keys: ['Mod+Enter'],
      disabled: !(session.runnable || blocker) || launcher.running,
      run: () => (blocker ? session.open(blocker) : session.start())
    },
    { label: t('editor.runAndMove'), icon: Play, keys: ['Shift+Enter'], disabled: !selected, run: runAndMoveOn },
    {
      label: t(paused ? 'editor.step' : 'editor.stepThrough'),
      icon: StepForward,
      keys: ['F10'],
      disabled: !paused && (!session.runnable || launcher.running),
      run: () => (paused ? launcher.proceed(true) : session.start({ step: true }))
    },
    { label: t('editor.continue'), icon: Play, keys: ['F8'], disabled: !paused, run: () => launcher.proceed(false) },
    { label: t('editor.undo'), icon: Undo, keys: ['Mod+Z'], run: () => document.undo() },
    { label: t('editor.redo'), icon: Redo, keys: ['Mod+Shift+Z', 'Mod+Y'], run: () => document.redo() },
    {
      label: t('editor.toggleForm'),
      icon: Pencil,
      keys: ['Enter'],
      ...onCell,
      run: () => editing.delete(selected!) || session.open(selected!)
    },
    {
      label: t('editor.toggleCollapse'),
      icon: ChevronsDownUp,
      keys: ['C'],
      ...onCell,
      run: () => collapsed.delete(selected!) || collapsed.add(selected!)
    },
    {
      label: t('editor.leaveField'),
      keys: ['Escape'],
      keysOnly: true,
      disabled: !selected,
      run: () => session.focus(selected)
    },
    {
      label: t('editor.cellAbove'),
      keys: ['ArrowUp'],
      keysOnly: true,
      ...onCell,
      run: () => session.focus(neighbour(-1))
    },
    {
      label: t('editor.cellBelow'),
      keys: ['ArrowDown'],
      keysOnly: true,
      ...onCell,
      run: () => session.focus(neighbour(1))
    },
    ...cellCommands(session, selected),
    {
      label: t('editor.collapseAll'),
      icon: ChevronsDownUp,
      run: () => draft.cells.forEach(({ id }) => collapsed.add(id))
    },
    { label: t('editor.expandAll'), icon: ChevronsUpDown, run: () => collapsed.clear() },
    ...MODES.map((mode): Command => ({
      label: `${t('editor.view')}: ${t(`editor.${mode}`)}`,
      icon: Eye,
      disabled: mode === session.mode,
      run: () => (session.chosenMode = mode)
    })),
    ...Object.entries(CELL_VIEWS).map(([key, { icon }]): Command => {
      const kind = key as Cell['kind'];
      return { label: t('editor.addKind', { kind: t(wordingOf(kind).name) }), icon, run: () => add(kind) };
    })
  ];
}
