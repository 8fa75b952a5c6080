package dev.loam.functions;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text of IP addresses. Unlike elsewhere, IPv4 octets with leading zeros are decimal. */
final class IpAddresses {
  private IpAddresses() {}

  static @Nullable BigInteger parseV4(String text) {
    String[] octets = text.split("\\.", -1);
    long address = 0;
    for (String octet : octets) {
      int value = digits(octet, 10, 255);
      if (value < 0 || octets.length != 4) {
        return null;
      }
      address = address << 8 | value;
    }
    return BigInteger.valueOf(address);
  }

  static @Nullable BigInteger parseV6(String text) {
    String plain = text;
    if (text.contains(".")) {
      int tail = text.lastIndexOf(':') + 1;
      BigInteger dotted = parseV4(text.substring(tail));
      if (dotted == null) {
        return null;
      }
      plain =
          text.substring(0, tail)
              + Integer.toHexString(dotted.intValue() >>> 16)
              + ":"
              + Integer.toHexString(dotted.intValue() & 0xFFFF);
    }
    int gap = plain.indexOf("::");
    List<String> groups = new ArrayList<>(groups(gap < 0 ? plain : plain.substring(0, gap)));
    if (gap >= 0) {
      List<String> after = groups(plain.substring(gap + 2));
      groups.addAll(Collections.nCopies(Math.max(1, 8 - groups.size() - after.size()), "0"));
      groups.addAll(after);
    }
    BigInteger address = BigInteger.ZERO;
    for (String group : groups) {
      int value = digits(group, 16, 0xFFFF);
      if (value < 0 || groups.size() != 8) {
        return null;
      }
      address = address.shiftLeft(16).add(BigInteger.valueOf(value));
    }
    return address;
  }

  private static List<String> groups(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(":", -1));
  }

  /** The value of ASCII digits, or -1 if they are not that or exceed the maximum. */
  static int digits(String text, int radix, int maximum) {
    int value = 0;
    for (int i = 0; i < text.length(); i++) {
      int digit = text.charAt(i) < 0x80 ? Character.digit(text.charAt(i), radix) : -1;
      value = value * radix + digit;
      if (digit < 0 || value > maximum) {
        return -1;
      }
    }
    return text.isEmpty() ? -1 : value;
  }

  static boolean isMapped(BigInteger address) {
    return address.shiftRight(32).equals(BigInteger.valueOf(0xFFFF));
  }

  /** Dotted form for IPv4, mapped or not, and otherwise the form of RFC 5952. */
  static String format(BigInteger address, int width) {
    if (width == 32 || isMapped(address)) {
      int bits = address.intValue();
      return (bits >>> 24)
          + "."
          + (bits >>> 16 & 255)
          + "."
          + (bits >>> 8 & 255)
          + "."
          + (bits & 255);
    }
    List<String> groups = new ArrayList<>();
    int longest = 1;
    int longestEnd = 0;
    int run = 0;
    for (int i = 0; i < 8; i++) {
      int group = address.shiftRight(112 - 16 * i).intValue() & 0xFFFF;
      groups.add(Integer.toHexString(group));
      run = group == 0 ? run + 1 : 0;
      if (run > longest) {
        longest = run;
        longestEnd = i + 1;
      }
    }
    return longest == 1
        ? String.join(":", groups)
        : String.join(":", groups.subList(0, longestEnd - longest))
            + "::"
            + String.join(":", groups.subList(longestEnd, 8));
  }
}
