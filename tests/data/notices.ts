/** What some work gives, and the notices that it prints in a script. */
export async function withNotices<Result>(work: () => Result) {
  const notices: string[] = [];
  const { warn } = console;
  console.warn = (message) => notices.push(message);
  try {
    return { result: await work(), notices };
  } finally {
    console.warn = warn;
  }
}

export const quietly = async <Result>(work: () => Result) => (await withNotices(work)).result;
