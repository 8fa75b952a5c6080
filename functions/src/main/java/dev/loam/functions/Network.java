package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import java.math.BigInteger;

/**
 * A block of IP addresses.
 *
 * @param length the number of bits that they share
 * @param width 32 for IPv4 and 128 for IPv6
 */
record Network(BigInteger first, int length, int width) {
  /** Reads CIDR notation, dropping host bits. Blames the argument at the given index. */
  static Network parse(String text, int argument) {
    int slash = text.indexOf('/');
    String host = text.substring(0, Math.max(0, slash));
    int width = host.contains(":") ? 128 : 32;
    BigInteger address = width == 32 ? IpAddresses.parseV4(host) : IpAddresses.parseV6(host);
    int length = IpAddresses.digits(text.substring(slash + 1), 10, width);
    if (address == null || length < 0) {
      throw refusal(
          argument, "it is not a network in CIDR notation, such as 10.0.0.0/16 or fd00::/64");
    }
    return new Network(address.shiftRight(width - length).shiftLeft(width - length), length, width);
  }

  BigInteger size() {
    return BigInteger.ONE.shiftLeft(width - length);
  }

  boolean contains(Network other) {
    return other.length >= length
        && other.first.shiftRight(width - length).equals(first.shiftRight(width - length));
  }

  /** The IPv4 network that this one stands for, if it lies in {@code ::ffff:0:0/96}. */
  Network unmapped() {
    return IpAddresses.isMapped(first)
        ? new Network(BigInteger.valueOf(first.longValue() & 0xFFFFFFFFL), length - 96, 32)
        : this;
  }

  @Override
  public String toString() {
    return IpAddresses.format(first, width) + "/" + unmapped().length;
  }
}
