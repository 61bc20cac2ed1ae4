/** The time zone of this machine, for what belongs to no notebook. */
export const OWN_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;
