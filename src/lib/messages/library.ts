import type { Dictionary } from './message';

export const library = {
  'library.taken': [
    'The library already has {id}. Choose another id.',
    'В библиотеке уже есть {id}. Выберите другой идентификатор.'
  ],
  'library.stale': [
    '{id} was changed elsewhere while you edited it. Discard your changes to see that version, then make them again.',
    'Пока вы редактировали {id}, его изменили в другом месте. Отмените свои изменения, чтобы увидеть ту версию, и внесите их заново.'
  ],
  'library.breaks': ['This change would break: {uses}. {cause}', 'Это изменение нарушит работу: {uses}. {cause}']
} as const satisfies Dictionary;
