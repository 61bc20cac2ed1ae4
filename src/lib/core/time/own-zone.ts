const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();

/** The time zone of this machine, which a new workspace starts with. A machine that cannot name its own gives UTC. */
export const OWN_ZONE = timeZone && timeZone !== 'Etc/Unknown' ? timeZone : 'UTC';
