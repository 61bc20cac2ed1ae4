/** English and Russian wordings. `{name}` is a value; `{count|row|rows}` is the word that agrees with it. */
export type Phrases = Record<string, readonly [english: string, russian: string]>;
