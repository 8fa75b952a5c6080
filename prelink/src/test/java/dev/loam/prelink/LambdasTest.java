package dev.loam.prelink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LambdasTest {
  private static Collection<byte[]> gathered() throws IOException {
    return Lambdas.gather(
            ClassFile.of(),
            List.of(
                Rewritten.original(LambdaSamples.class),
                Rewritten.original(LambdaSamples.Secret.class),
                Rewritten.original(LambdaSamples.Named.class)))
        .values();
  }

  private static Object run(Class<?> samples, String kind) throws Exception {
    return samples.getMethod(kind).invoke(samples.getConstructor().newInstance());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "captures",
        "constants",
        "references",
        "conversions",
        "discardedResults",
        "serialisable"
      })
  void lambdasGiveTheSameResults(String kind) throws Exception {
    Class<?> rewritten = new Rewritten(gathered()).loadClass(LambdaSamples.class.getName());
    assertThat(rewritten).isNotEqualTo(LambdaSamples.class);
    assertThat(run(rewritten, kind)).isEqualTo(run(LambdaSamples.class, kind));
  }

  @Test
  void onlySerialisableOnesAreLeftToTheRuntime() throws IOException {
    assertThat(gathered().stream().flatMap(type -> Rewritten.dynamicCalls(type).stream()))
        .containsOnly("applyAsInt", "toString", "hashCode", "equals");
  }
}
