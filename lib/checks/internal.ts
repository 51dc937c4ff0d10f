/**
 * The key under which a public object keeps what only the library may touch, such as its arrays.
 * It is not exported from the package, so a program cannot reach them by name. A class that a
 * bundler should be able to drop must `declare` the field.
 */
export const internal: unique symbol = Symbol("internal");
