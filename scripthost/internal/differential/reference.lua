-- Runs the programs on standard input, and writes what each prints and raises.
-- Both go as strings with a four-byte length in front.

-- With one number type, a number is an integer if it is whole and within 2^53. NaN has no sign.
local function show(value)
  if value ~= value then return "nan" end
  if not math.type(value) then return tostring(value) end
  local float = value * 1.0
  return tostring(math.abs(float) <= 2 ^ 53 and math.tointeger(float) or float)
end

local input, place = io.read("a"), 1
while place <= #input do
  local source
  source, place = string.unpack("<s4", input, place)
  local lines = {}
  local globals = setmetatable({}, { __index = _G })
  globals._G = globals
  function globals.print(...)
    local words = table.pack(...)
    for index = 1, words.n do words[index] = show(words[index]) end
    lines[#lines + 1] = table.concat(words, "\t") .. "\n"
  end
  function globals.load(text, name, mode, own) return load(text, name, mode, own or globals) end
  local program = load(source, "=case", "t", globals)
  if program then
    local finished, message = pcall(program)
    if not finished then lines[#lines + 1] = "raised: " .. tostring(message):gsub("^case:%d+: ", "") .. "\n" end
  else
    lines[1] = "does not compile\n"
  end
  io.write(string.pack("<s4", table.concat(lines)))
end
