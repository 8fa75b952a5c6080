package dev.loam.prelink;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;

/** Each public method gives the results of one kind of lambda. */
public final class LambdaSamples {
  record Secret(String text) {
    private Secret(int number) {
      this("#" + number);
    }

    private String hidden() {
      return text + "!";
    }
  }

  public interface Letter {
    char get();
  }

  interface Named {
    String name();

    default Supplier<String> greeting() {
      return () -> "hello " + name();
    }

    static Named of(String name) {
      return () -> name;
    }
  }

  private final List<Object> seen = new ArrayList<>();

  public Object captures() {
    return List.of(
        capturing(true, 'a', 1L << 40, 0.5, "x").get(), capturing(false, 'b', -1, 2, null).get());
  }

  private Supplier<String> capturing(
      boolean flag, char letter, long large, double ratio, String text) {
    float small = (float) ratio;
    byte tiny = (byte) large;
    int[] array = {letter};
    Supplier<String> fewer = () -> text + large;
    return () ->
        flag + " " + letter + large + ratio + small + tiny + text + array[0] + seen + fewer.get();
  }

  public Object references() {
    IntFunction<Secret> constructor = Secret::new;
    Function<Secret, String> unbound = Secret::hidden;
    Supplier<String> bound = constructor.apply(2)::hidden;
    IntFunction<String[]> array = String[]::new;
    Function<String, Named> inInterface = Named::of;
    Function<Named, String> inherited = Named::name;
    Function<StringBuilder, Integer> ofHiddenClass = StringBuilder::length;
    return List.of(
        unbound.apply(constructor.apply(1)),
        bound.get(),
        array.apply(3).length,
        inInterface.apply("a").greeting().get(),
        inherited.apply(Named.of("b")),
        ofHiddenClass.apply(new StringBuilder("abc")));
  }

  public Object conversions() {
    IntToDoubleFunction widened = Math::sqrt;
    LongSupplier widenedResult = "four"::length;
    BiFunction<Integer, Character, Long> unboxed = Long::sum;
    ToLongBiFunction<Long, Short> mixed = Long::sum;
    ToLongFunction<Optional<Integer>> generic = Optional::orElseThrow;
    DoubleSupplier fraction = Optional.of(0.25f)::orElseThrow;
    Letter letter = Optional.of('c')::orElseThrow;
    BooleanSupplier truth = Optional.of(true)::orElseThrow;
    IntFunction<Optional<Integer>> boxed = Optional::of;
    Supplier<Object> boxedResult = ""::isEmpty;
    return List.of(
        widened.applyAsDouble(9),
        widenedResult.getAsLong(),
        unboxed.apply(1, 'a'),
        mixed.applyAsLong(1L << 40, (short) -1),
        generic.applyAsLong(Optional.of(-7)),
        fraction.getAsDouble(),
        letter.get(),
        truth.getAsBoolean(),
        boxed.apply(5),
        boxedResult.get());
  }

  public Object discardedResults() {
    Consumer<String> narrow = seen::add;
    LongConsumer wide = this::keep;
    narrow.accept("a");
    wide.accept(2);
    return seen;
  }

  private long keep(long number) {
    seen.add(number);
    return number;
  }

  public Object constants() {
    Supplier<Supplier<String>> site = () -> () -> "a";
    return List.of(site.get().equals(site.get()), site.get().get());
  }

  public Object serialisable() {
    IntUnaryOperator kept = (IntUnaryOperator & Serializable) number -> number + 1;
    return List.of(kept instanceof Serializable, kept.applyAsInt(1));
  }
}
