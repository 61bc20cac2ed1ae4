import type { Dictionary } from './message';

export const rejected = {
  'rejects.noLimit': [
    'Say how many rows may be set aside: give count or percent.',
    'Укажите, сколько строк можно отложить: count или percent.'
  ],
  'rejects.overLimit': [
    'Too many bad rows: at most {limit} of these {total} may be set aside. Mend them, or raise the limit. {cause}',
    'Слишком много плохих строк: из {total} можно отложить не более {limit}. Исправьте их или увеличьте предел. {cause}'
  ],
  'rejects.setAside': ['{count} {count|row was|rows were} set aside. {cause}', 'Отложено строк: {count}. {cause}']
} as const satisfies Dictionary;
