/** The attributes of an element of XML or HTML, by name. */
export type Attributes = Partial<Record<string, string>>;
