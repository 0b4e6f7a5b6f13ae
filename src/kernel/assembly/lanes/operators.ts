// The build puts this in place of the standard library's empty wrapper of `v128`, so that lanes of float32 take the
// same operators as one float32 does.
// biome-ignore-all lint/complexity/noStaticOnlyClass: AssemblyScript looks for operators on this class.
@final
@unmanaged
export abstract class V128 {
  @operator('+')
  static plus(a: v128, b: v128): v128 {
    return f32x4.add(a, b);
  }

  @operator('-')
  static minus(a: v128, b: v128): v128 {
    return f32x4.sub(a, b);
  }

  @operator('*')
  static times(a: v128, b: v128): v128 {
    return f32x4.mul(a, b);
  }

  @operator('/')
  static over(a: v128, b: v128): v128 {
    return f32x4.div(a, b);
  }

  @operator('<')
  static below(a: v128, b: v128): v128 {
    return f32x4.lt(a, b);
  }

  @operator('<=')
  static upTo(a: v128, b: v128): v128 {
    return f32x4.le(a, b);
  }

  @operator('>')
  static above(a: v128, b: v128): v128 {
    return f32x4.gt(a, b);
  }

  @operator('>=')
  static atLeast(a: v128, b: v128): v128 {
    return f32x4.ge(a, b);
  }

  @operator('&')
  static both(a: v128, b: v128): v128 {
    return v128.and(a, b);
  }

  @operator('|')
  static either(a: v128, b: v128): v128 {
    return v128.or(a, b);
  }
}
