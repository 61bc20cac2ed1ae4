import type { PreparedCell } from '../cell';

export const prepare = (): PreparedCell => ({ uses: [], run: () => ({ type: 'done' }) });
