// The compiled world and its searches, running in one image of memory.

const PAGE_BYTES = 65536;
export const WORD_BYTES = 8;

/** A word is a number where that is exact, and else a BigInt. */
const plain = (value) =>
  typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value;

/** `call` has the functions by name, and `roots` the records, whose arrays are addresses. */
export async function startKernel({ module, takesInt }, image) {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(image.size / PAGE_BYTES) });
  const [bytes, view] = [new Uint8Array(memory.buffer), new DataView(memory.buffer)];
  for (const [address, data] of image.pieces) bytes.set(data, address);
  const env = {
    __linear_memory: memory,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, image.stackTop),
    __indirect_function_table: new WebAssembly.Table({ element: "anyfunc", initial: 0 }),
    log: Math.log,
    exp: Math.exp,
  };
  const { exports } = await WebAssembly.instantiate(module, { env });

  const call = {};
  for (const [name, ints] of Object.entries(takesInt)) {
    const passed = (value, at) => (ints[at] ? BigInt(value) : (value.$address ?? value));
    call[name] = (...values) => plain(exports[name](...values.map(passed)));
  }
  const word = (address, index = 0) => plain(view.getBigInt64(address + WORD_BYTES * index, true));
  const words = (address, length) => Array.from({ length }, (_, at) => word(address, at));
  const setWord = (address, value) => view.setBigInt64(address, BigInt(value), true);

  /** A workspace starts with the number and the value of its run-time error, if it has one. */
  function takeFault(w) {
    const found = word(w) ? words(w, 2) : null;
    if (found) setWord(w, 0);
    return found;
  }
  function field(at, type) {
    if (type === "float") {
      return { get: () => view.getFloat64(at, true), set: (x) => view.setFloat64(at, x, true) };
    }
    const get = () => (type in image.layouts ? record(word(at), type) : word(at));
    return { get, set: (value) => setWord(at, value) };
  }
  function record($address, type) {
    const made = { $address };
    Object.entries(image.layouts[type]).forEach(([name, fieldType], index) => {
      Object.defineProperty(made, name, field($address + WORD_BYTES * index, fieldType));
    });
    return made;
  }
  const roots = Object.entries(image.roots).map(([name, root]) => [name, record(...root)]);
  return { call, word, words, setWord, takeFault, bytes, roots: Object.fromEntries(roots) };
}
