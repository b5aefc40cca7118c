// Module hooks that serve one file from the text that they are given, in place of what is on disk.
let patch;

export function initialize(data) {
  patch = data;
}

export function load(url, context, nextLoad) {
  return nextLoad(url, url === patch.url ? { ...context, format: 'module', source: patch.source } : context);
}
