package dev.loam.prelink;

import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import org.junit.jupiter.api.Test;

class VersionChecksTest {
  /** A class whose method makes the call, and then returns what lay below its arguments. */
  private static byte[] calling(String method) {
    return ClassFile.of()
        .build(
            ClassDesc.of("dev.loam.prelink.Generated"),
            type ->
                type.withMethodBody(
                    "run",
                    MethodTypeDesc.of(CD_int),
                    ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC,
                    code ->
                        code.bipush(7)
                            .iconst_4()
                            .ldc("name")
                            .invokestatic(
                                ClassDesc.of("com.google.protobuf.RuntimeVersion"),
                                method,
                                MethodTypeDesc.of(CD_void, CD_int, CD_String))
                            .ireturn()));
  }

  @Test
  void theCheckGoesWithItsArguments() throws Exception {
    byte[] rewritten =
        CallSites.inline(ClassFile.of(), calling("validateProtobufGencodeVersion")).orElseThrow();
    assertThat(MethodHandles.lookup().defineClass(rewritten).getMethod("run").invoke(null))
        .isEqualTo(7);
  }

  @Test
  void otherCallsStay() {
    assertThat(CallSites.inline(ClassFile.of(), calling("other"))).isEmpty();
  }
}
