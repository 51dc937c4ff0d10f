/**
 * The key under which a public object keeps what only the library may touch, such as its arrays.
 * It is not exported from the package, so a program cannot reach them by name.
 */
export const internal: unique symbol = Symbol("internal");
