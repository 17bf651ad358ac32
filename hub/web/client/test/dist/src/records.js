// The hub's nouns and events. Times are RFC 3339, in UTC.
export {};
