/** The credentials among a fake's options, with the usual ones for those that are left out. */
export function credentialsIn<T extends object>(options: Partial<NoInfer<T>>, usual: T): T {
  const names = Object.keys(usual) as (keyof T)[];
  return Object.fromEntries(names.map((name) => [name, options[name] ?? usual[name]])) as T;
}
