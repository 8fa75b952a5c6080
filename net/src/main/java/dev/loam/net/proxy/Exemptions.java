package dev.loam.net.proxy;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The rules of {@code NO_PROXY}, as Go's programs read them. */
final class Exemptions {
  private static final Pattern NETWORK = Pattern.compile("(.+)/(\\d{1,3})");
  private static final Pattern WITH_PORT = Pattern.compile("(?:\\[(.+)]|([^:]+)):(\\d+)");

  private Exemptions() {}

  static boolean cover(String rules, HttpUrl target) {
    InetAddress address = literal(target.host());
    return target.host().equals("localhost")
        || (address != null && address.isLoopbackAddress())
        || Stream.of(rules.toLowerCase(Locale.ROOT).split(","))
            .anyMatch(rule -> covers(rule.strip(), target, address));
  }

  private static boolean covers(String rule, HttpUrl target, @Nullable InetAddress address) {
    if (rule.equals("*")) {
      return true;
    }
    Matcher network = NETWORK.matcher(rule);
    if (network.matches()) {
      return address != null
          && literal(network.group(1)) instanceof InetAddress base
          && within(address.getAddress(), base.getAddress(), Integer.parseInt(network.group(2)));
    }
    String name = rule;
    Matcher withPort = WITH_PORT.matcher(rule);
    if (withPort.matches()) {
      if (!withPort.group(3).equals(Integer.toString(target.port()))) {
        return false;
      }
      name = withPort.group(withPort.group(1) == null ? 2 : 1);
    }
    if (address != null) {
      return address.equals(literal(name));
    }
    String domain = name.replaceFirst("^\\*?\\.", "");
    // Parsing gives an international name the spelling that the target has.
    return HttpUrl.parse("http://" + domain) instanceof HttpUrl parsed
        && !domain.matches(".*[/:@].*")
        && (target.host().endsWith("." + parsed.host())
            || (domain.equals(name) && target.host().equals(parsed.host())));
  }

  private static boolean within(byte[] address, byte[] base, int bits) {
    return address.length == base.length
        && new BigInteger(1, address).xor(new BigInteger(1, base)).bitLength()
            <= address.length * 8 - bits;
  }

  /** Java would also take short forms such as "10.1", which are names to Go. */
  private static @Nullable InetAddress literal(String text) {
    try {
      return text.contains(":") || text.matches("\\d+(\\.\\d+){3}")
          ? InetAddress.ofLiteral(text)
          : null;
    } catch (IllegalArgumentException notAnAddress) {
      return null;
    }
  }
}
