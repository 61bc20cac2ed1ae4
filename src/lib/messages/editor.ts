import type { Dictionary } from './message';

export const editor = {
  'editor.end': ['End the run', 'Завершить запуск'],
  'editor.onlyInRun': ['This cell acts only in a run.', 'Эта ячейка действует только при запуске.'],
  'editor.cellGone': ['This cell is no longer in the notebook.', 'Этой ячейки больше нет в блокноте.']
} as const satisfies Dictionary;
