/** A value that JSON holds as it is. */
export type Json = string | number | boolean | null | Json[] | { [field: string]: Json | undefined };
