// Unpacks what the page carries: a line of JSON, and the bytes that it points into.

export async function unpack(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const all = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = all.indexOf(10);
  const cargo = JSON.parse(new TextDecoder().decode(all.subarray(0, end)), (_, value) =>
    value?.$bytes ? all.subarray(...value.$bytes.map((at) => end + 1 + at)) : value,
  );
  const { binary, takesInt } = cargo.code;
  return { ...cargo, code: { module: await WebAssembly.compile(binary), takesInt } };
}
