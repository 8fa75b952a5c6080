package dev.loam.plugins.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ProviderSource;
import dev.loam.plugins.grpc.Http2Channel;
import dev.loam.values.MappingValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
import dev.loam.values.codec.ValueJson;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A provider that is running already, usually under a debugger, as {@code TF_REATTACH_PROVIDERS}
 * describes it.
 */
public record Reattachment(int protocol, String network, String address) {
  private static final String VARIABLE = "TF_REATTACH_PROVIDERS";

  /** The entry for that provider, if there is one. A name without a host stands for any host. */
  public static @Nullable Reattachment find(
      ProviderSource source, Map<String, String> environment) {
    String json = environment.getOrDefault(VARIABLE, "");
    if (json.isBlank()) {
      return null;
    }
    try {
      Value entries = ValueJson.decodeImplied(json.getBytes(UTF_8));
      if (!(entries instanceof MappingValue mapping)) {
        throw invalid("It is not a JSON object.");
      }
      for (Map.Entry<String, Value> entry : mapping.entries().entrySet()) {
        if (ProviderSource.parse(entry.getKey(), source.host()).equals(source)) {
          return of(entry.getValue());
        }
      }
      return null;
    } catch (ValueException e) {
      throw invalid("It is not valid JSON: " + e.getMessage() + ".");
    }
  }

  private static Reattachment of(Value entry) {
    Value version = ValuePath.ROOT.attribute("ProtocolVersion").find(entry);
    boolean six = Value.of(6).equals(version);
    if (!six && version != null && !version.equals(Value.of(5)) && !version.equals(Value.of(0))) {
      throw invalid("ProtocolVersion must be 5 or 6.");
    }
    ValuePath address = ValuePath.ROOT.attribute("Addr");
    if (address.attribute("Network").find(entry) instanceof StringValue(String network)
        && address.attribute("String").find(entry) instanceof StringValue(String place)) {
      return new Reattachment(six ? 6 : 5, network, place);
    }
    throw invalid("Each entry needs an \"Addr\" with a \"Network\" and a \"String\".");
  }

  public Connection connect(String name, ProviderSurroundings surroundings) {
    try {
      return new Connection(
          name, protocol, Http2Channel.connect(socketAddress()), null, surroundings);
    } catch (IOException | IllegalArgumentException e) {
      throw new DiagnosticException(
          "Cannot reach the provider " + name,
          "%s says that it listens at %s, but: %s. Start it, or unset that variable."
              .formatted(VARIABLE, address, requireNonNullElse(e.getMessage(), "no such host")));
    }
  }

  private SocketAddress socketAddress() {
    int colon = address.lastIndexOf(':');
    if (network.equals("unix")) {
      return UnixDomainSocketAddress.of(address);
    }
    if (network.equals("tcp") && colon > 0) {
      return new InetSocketAddress(
          address.substring(0, colon), Integer.parseInt(address.substring(colon + 1)));
    }
    throw invalid("An address must be a \"unix\" path or a \"tcp\" host and port.");
  }

  private static DiagnosticException invalid(String problem) {
    return new DiagnosticException(
        "Invalid " + VARIABLE,
        problem + " Use the text that the provider printed when it started in debug mode.");
  }
}
