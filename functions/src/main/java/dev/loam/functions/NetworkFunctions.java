package dev.loam.functions;

import static dev.loam.functions.Definitions.STRING_LIST;
import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.onText;
import static dev.loam.functions.Definitions.refusal;
import static dev.loam.functions.Definitions.stringList;
import static dev.loam.functions.Definitions.undefined;
import static dev.loam.functions.Definitions.whole;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.NumberValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Arithmetic on IP networks. */
final class NetworkFunctions {
  private NetworkFunctions() {}

  static Function create(String name) {
    return switch (name) {
      case "cidrhost" ->
          onPrefix("Gives the address of a host in a network. Negative numbers count from the end.")
              .parameter("hostnum", Type.NUMBER)
              .build((arguments, _) -> Value.of(host(network(arguments), integer(arguments, 1))));
      case "cidrnetmask" ->
          onText(
              "Gives the mask of an IPv4 network in dotted form.",
              "prefix",
              NetworkFunctions::netmask);
      case "cidrsubnet" ->
          onPrefix("Gives a numbered subnet of a network.")
              .parameter("newbits", Type.NUMBER)
              .parameter("netnum", Type.NUMBER)
              .build((arguments, _) ->
                  Value.of(subnet(network(arguments), whole(arguments, 1), integer(arguments, 2))));
      case "cidrsubnets" ->
          onPrefix("Lays out consecutive subnets of the given sizes.")
              .variadic(Parameter.of("newbits", Type.NUMBER))
              .returns(STRING_LIST)
              .build((arguments, _) -> subnets(arguments));
      case "cidrcontains" ->
          neverNull("Tells whether a network contains an address or another network.")
              .parameter("containing_prefix", Type.STRING)
              .parameter("contained_ip_or_prefix", Type.STRING)
              .returns(Type.BOOL)
              .build((arguments, _) ->
                  Value.of(contains(network(arguments), arguments.get(1).asString())));
      default -> throw undefined(name);
    };
  }

  private static Function.Builder onPrefix(String description) {
    return neverNull(description).parameter("prefix", Type.STRING).returns(Type.STRING);
  }

  private static Network network(List<Value> arguments) {
    return Network.parse(arguments.getFirst().asString(), 0);
  }

  private static BigInteger integer(List<Value> arguments, int index) {
    NumberValue number = arguments.get(index).asNumber();
    if (!number.isInteger()) {
      throw refusal(index, "it must be a whole number");
    }
    return number.toBigInteger();
  }

  private static String host(Network network, BigInteger number) {
    BigInteger offset = number.signum() < 0 ? number.add(network.size()) : number;
    if (offset.signum() < 0 || offset.compareTo(network.size()) >= 0) {
      throw new FunctionException(1, "the network has only " + network.size() + " addresses");
    }
    return IpAddresses.format(network.first().add(offset), network.width());
  }

  private static String netmask(String prefix) {
    Network network = Network.parse(prefix, 0);
    if (network.width() != 32) {
      throw refusal(0, "only IPv4 networks have a mask in this form");
    }
    return IpAddresses.format(BigInteger.ONE.shiftLeft(32).subtract(network.size()), 32);
  }

  private static int extendedLength(
      Network network, long newBits, int least, int most, int argument) {
    int room = Math.min(most, network.width() - network.length());
    if (newBits < least || newBits > room) {
      throw new FunctionException(
          argument,
          newBits < least
              ? "it must be at least " + least
              : "a /" + network.length() + " prefix can grow by at most " + room + " bits");
    }
    return network.length() + (int) newBits;
  }

  private static String subnet(Network network, long newBits, BigInteger number) {
    int length = extendedLength(network, newBits, -network.length(), 128, 1);
    BigInteger count = BigInteger.ONE.shiftLeft((int) Math.max(0, newBits));
    if (number.signum() < 0 || number.compareTo(count) >= 0) {
      throw new FunctionException(2, "it must be from 0 to " + count.subtract(BigInteger.ONE));
    }
    return new Network(
            network.first().add(number.shiftLeft(network.width() - length)),
            length,
            network.width())
        .toString();
  }

  private static Value subnets(List<Value> arguments) {
    Network network = network(arguments);
    List<String> subnets = new ArrayList<>();
    BigInteger free = network.first();
    for (int i = 1; i < arguments.size(); i++) {
      int length = extendedLength(network, whole(arguments, i), 1, 32, i);
      int hostBits = network.width() - length;
      BigInteger aligned =
          free.subtract(BigInteger.ONE)
              .shiftRight(hostBits)
              .add(BigInteger.ONE)
              .shiftLeft(hostBits);
      Network subnet = new Network(aligned, length, network.width());
      if (network.first().signum() == 0) {
        throw refusal(
            0, "a network that starts at address zero can be divided only with cidrsubnet");
      }
      if (!network.contains(subnet)) {
        throw new FunctionException(i, "the earlier subnets leave no room for a /" + length);
      }
      subnets.add(subnet.toString());
      free = aligned.add(subnet.size());
    }
    return stringList(subnets);
  }

  private static boolean contains(Network outer, String text) {
    Network inner =
        Network.parse(text.contains("/") ? text : text + (text.contains(":") ? "/128" : "/32"), 1)
            .unmapped();
    if (inner.width() != outer.unmapped().width()) {
      throw refusal(1, "IPv4 and IPv6 cannot be compared");
    }
    return outer.unmapped().contains(inner);
  }
}
