package dev.loam.storage.encryption;

import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Block;
import dev.loam.model.address.InstanceAddress;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.Protection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the {@code encryption} blocks and {@code TF_ENCRYPTION} ask for, together. */
public final class Encryption {
  public static final String VARIABLE = "TF_ENCRYPTION";
  public static final Encryption NONE =
      new Encryption(Protection.NONE, Protection.NONE, Protection.NONE, Map.of());

  /** Gives the scope of the blocks' expressions. It reports into the collector. */
  public interface Scopes {
    Scope open(Diagnostics diagnostics);
  }

  private final Protection state;
  private final Protection plan;
  private final Protection anyRemote;
  private final Map<String, Protection> remotes;

  private Encryption(
      Protection state, Protection plan, Protection anyRemote, Map<String, Protection> remotes) {
    this.state = state;
    this.plan = plan;
    this.anyRemote = anyRemote;
    this.remotes = remotes;
  }

  /**
   * Checks all that is in use. Later blocks override earlier ones, and the variable all of them.
   */
  public static Encryption of(
      List<Block> blocks, Scopes scopes, BackendType.Context context, Diagnostics warnings) {
    Diagnostics found = new Diagnostics();
    try {
      List<Block> all = new ArrayList<>(blocks);
      String text = context.environment().getOrDefault(VARIABLE, "");
      if (!text.isBlank()) {
        all.add(parse(text, found));
      }
      found.throwIfErrors();
      EncryptionBlocks declared = new EncryptionBlocks(all, found);
      found.throwIfErrors();
      Keyring keyring = new Keyring(declared, scopes.open(found), context, found);
      Map<String, Protection> remotes = new HashMap<>();
      declared
          .remotes()
          .forEach((name, target) -> remotes.put(name, protection(target, keyring, false)));
      Encryption encryption =
          new Encryption(
              protection(declared.target("state"), keyring, true),
              protection(declared.target("plan"), keyring, false),
              protection(declared.target("default"), keyring, false),
              remotes);
      if (declared.unencrypted() instanceof Block method) {
        warnings.add(
            Excerpts.hide(
                Diagnostic.warning(
                    "An unencrypted method is declared",
                    "Where "
                        + EncryptionBlocks.address(method)
                        + " is used, anyone who can write to the store can pass off a state or a"
                        + " plan. Remove it once the migration is done.",
                    declared.header())));
      }
      return encryption;
    } catch (DiagnosticException e) {
      throw Excerpts.hide(e);
    }
  }

  /**
   * Checks what needs no value and no key. A later block, or the variable, may supply what is
   * missing.
   */
  public static void checkLayout(List<Block> blocks, Diagnostics diagnostics) {
    Diagnostics found = new Diagnostics();
    var _ = new EncryptionBlocks(blocks, found);
    found.list().forEach(each -> diagnostics.add(Excerpts.hide(each)));
  }

  private static Block parse(String text, Diagnostics found) {
    SourceFile file =
        new SourceFile(text.strip().startsWith("{") ? VARIABLE + ".json" : VARIABLE, text);
    return new Block(
        "encryption", List.of(), List.of(), Hcl.parseFile(file, found), new Range(file, 0, 0));
  }

  private static Protection protection(
      EncryptionBlocks.@Nullable Target target, Keyring keyring, boolean written) {
    return target == null ? Protection.NONE : new MethodChain(target, keyring, written);
  }

  public Protection state() {
    return state;
  }

  public Protection plan() {
    return plan;
  }

  /**
   * For one instance of {@code terraform_remote_state}, whose name is like {@code module.name[0]}.
   */
  public Protection remoteState(InstanceAddress reader) {
    String name =
        reader
            .toString()
            .replaceFirst("^module\\.", "")
            .replace("data.terraform_remote_state.", "");
    return remotes.getOrDefault(name, anyRemote);
  }
}
