--- every operator, from either side
local meta = {}
for name in ("add sub mul div mod pow idiv band bor bxor shl shr concat unm bnot len"):gmatch("%a+") do
  meta["__" .. name] = function(a, b) return name .. ":" .. type(a) .. ":" .. type(b) end
end
local v = setmetatable({}, meta)
print(v + 1, 1 - v, v * v, v / 2, 2 % v, v ^ 2, v // 2, v & 1, 1 | v, v ~ 1, v << 1, 1 >> v)
print(v .. "s", 1 .. v, "a" .. "b" .. v, -v, ~v, #v, "2" + v)
--- comparisons give booleans
local meta = { __eq = function(a, b) return a.n == b.n and 1 end, __lt = function(a, b) return (tonumber(a) or a.n) < (tonumber(b) or b.n) and "yes" end, __le = function() return nil end }
local one, same, two = setmetatable({ n = 1 }, meta), { n = 1 }, setmetatable({ n = 2 }, meta)
print(one == same, same == one, one ~= two, one == 1, rawequal(one, same), one < two, one > two, one <= two, 0 < one, one > 5)
--- index and newindex chains
local base = { greet = "hello" }
local leaf = setmetatable({}, { __index = setmetatable({}, { __index = base }), __newindex = base })
leaf.fresh = 1
print(leaf.greet, rawget(leaf, "fresh"), base.fresh, leaf[1])
local watched = setmetatable({ old = false }, { __index = function(_, k) return k, "dropped" end, __newindex = function(t, k, v) rawset(t, k, v * 2) end })
watched.old, watched.new = 1, 2
watched.new = watched.new + 1
print(watched.old, watched.new, watched[7])
--- call
local callable = setmetatable({}, { __call = function(self, ...) return type(self), ... end })
print(callable(1, 2))
print(pcall(callable, 3))
print((function() return callable(4) end)())
--- tostring and name
print(tostring(setmetatable({}, { __tostring = function() return "custom" end })))
print(("[%5s]"):format(setmetatable({}, { __tostring = function() return "abc" end })))
print(tostring(setmetatable({}, { __name = "Thing" })):match("^Thing: 0x%x+$") ~= nil, tostring(print):match("^function: ") ~= nil)
print(pcall(function() return tostring(setmetatable({}, { __tostring = function() return {} end })) end))
print(pcall(function() return string.rep(setmetatable({}, { __name = "Thing" })) end))
--- pairs and ipairs
for k, v in pairs(setmetatable({}, { __pairs = function() return ipairs({ "a", "b" }) end })) do print(k, v) end
for i, v in ipairs(setmetatable({}, { __index = function(_, i) if i < 3 then return i * i end end })) do print(i, v) end
--- a protected metatable
local t = setmetatable({}, { __metatable = "locked" })
print(getmetatable(t), pcall(function() setmetatable(t, {}) end))
--- the table library goes through metamethods
local store = { 3, 1, 2 }
local proxy = setmetatable({}, { __index = store, __newindex = store, __len = function() return #store end })
table.insert(proxy, 1, 4)
table.sort(proxy)
print(table.concat(proxy, ","), table.remove(proxy, 1), table.unpack(proxy))
print(rawlen(proxy), table.unpack(table.move(proxy, 1, 2, 1, {})))
print(("k"):gsub("k", setmetatable({}, { __index = function(_, k) return k:upper() end })))
print(pcall(function() table.insert(setmetatable({}, { __len = function() return "x" end }), 1) end))
--- sort and max use __lt
local meta = { __lt = function(a, b) return a.n < b.n end }
local list = {}
for i, n in ipairs({ 5, 3, 9, 1 }) do list[i] = setmetatable({ n = n }, meta) end
table.sort(list)
print(list[1].n, list[4].n, math.max(table.unpack(list)).n)
--- a search inside a replacement leaves the outer one alone
print(("ab cd"):gsub("(%a)(%a)", function(x, y) return (y .. x):gsub("(%a)(%a)", "%1-%2") end))
local first, second = ("a b"):gmatch("%a"), ("c d"):gmatch("%a")
print(first(), second(), first(), second(), first())
