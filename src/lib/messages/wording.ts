import type { Language, Wording } from './message';
import { CODE_OF_KEY } from './renamed-keys';

const PLURAL_FORMS: Record<Language, Intl.LDMLPluralRule[]> = { en: ['one', 'other'], ru: ['one', 'few', 'many'] };
const pluralRules = { en: new Intl.PluralRules('en'), ru: new Intl.PluralRules('ru') };
const numbers = { en: new Intl.NumberFormat('en'), ru: new Intl.NumberFormat('ru') };

const SOURCES = { en: () => import('./dictionary.ts?en'), ru: () => import('./dictionary.ts?ru') };
/** By code. */
const phrases: Record<Language, Record<string, string>> = { en: {}, ru: {} };

/** Loads a language. Nothing can be said in it before. */
export async function loadLocale(language: Language): Promise<void> {
  const { default: loaded } = await SOURCES[language]();
  for (const [key, code] of Object.entries(CODE_OF_KEY)) loaded[code] = loaded[key];
  phrases[language] = loaded;
}

/** Puts a message, label or count into words. Values are inserted once, and never read as placeholders. */
export function formatMessage(wording: Wording, language: Language): string {
  if (typeof wording === 'string') return wording;
  if (typeof wording === 'number') return numbers[language].format(wording);
  if (!('code' in wording)) return wording[language];
  const { code, values = {} } = wording;
  return phrases[language][code].replace(/\{([^{}]+)\}/g, (_, placeholder: string) => {
    const [name, ...forms] = placeholder.split('|');
    if (forms.length === 0) return formatMessage(values[name], language);
    const form = PLURAL_FORMS[language].indexOf(pluralRules[language].select(Number(values[name])));
    return forms[form] ?? forms[1];
  });
}

/** The supported language for a locale such as `ru-RU` or `ru_RU.UTF-8`. */
export function languageOf(locale: string | undefined): Language {
  return /^ru(?![a-z])/i.test(locale ?? '') ? 'ru' : 'en';
}
