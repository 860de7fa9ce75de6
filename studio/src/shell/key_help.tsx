import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {Button, Dialog} from "../ui/controls";
import {useKeys} from "../ui/keys";

const kHelp: Record<string, [keys: string, does: string][]> = {
  Looking: [
    ["Drag", "Orbit"],
    ["Shift drag", "Pan"],
    ["Wheel", "Zoom"],
    ["1 3 7", "Front, side, top"],
    ["0", "Through a shot"],
    ["F .", "Frame the selection"],
    ["Home", "Frame all"],
    ["Z", "The engine's picture"],
  ],
  Editing: [
    ["G R S", "Move, turn, scale"],
    ["X Y Z", "Then along one axis"],
    ["Shift Tab", "Snap"],
    ["Shift D", "Copy"],
    ["Shift A", "Add a piece"],
    ["X", "Delete"],
    ["P", "Pin"],
    ["Ctrl Z", "Undo"],
    ["Ctrl S", "Save a piece or a prop"],
  ],
  Timeline: [
    ["Space", "Play"],
    ["← →", "A frame"],
    ["↑ ↓", "The next key"],
    ["I", "Key the selection"],
    ["M", "Add a cue"],
    ["Ctrl wheel", "Zoom"],
    ["Home", "All of it"],
  ],
};

export function KeyHelp(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  useKeys({"?": () => setOpen(true)}, true);
  return (
    <>
      <Button icon="keys" label="Keys" keys="?" isBare onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Keys" onClose={() => setOpen(false)}>
          <div class="help">
            {Object.entries(kHelp).map(([title, lines]) => (
              <div>
                <h3>{title}</h3>
                {lines.map(([keys, does]) => (
                  <p>
                    <span>
                      {keys.split(" ").map((key) => (
                        <kbd>{key}</kbd>
                      ))}
                    </span>
                    {does}
                  </p>
                ))}
              </div>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
