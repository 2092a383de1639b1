--- swapping locals, upvalues, globals and fields
local a, b = 1, 2
a, b = b, a
print(a, b)
local function swap() a, b = b, a end
swap()
x, y = 3, 4
x, y = y, x
local t = { 5, 6, 7 }
t[1], t[2], t[3] = t[3], t[1], t[2]
print(a, b, x, y, t[1], t[2], t[3])
--- a global beside a field
local t, f, d = {}, "first", "second"
g, t.d = f, d
print(g, t.d)
--- targets are worked out before any is assigned
local i, t = 1, { "a", "b" }
i, t[i] = i + 1, "changed"
print(i, t[1], t[2])
local old = t
t[i], t, i = "again", {}, 9
print(old[2], t[2], i)
--- too many and too few values
local function three() return 1, 2, 3 end
local a, b, c, d = three()
print(a, b, c, d)
a, b, c, d = three(), three()
print(a, b, c, d)
a, b = (three())
print(a, b)
a = 7, print("still evaluated")
print(a)
--- a local starts as nil in every turn of a loop
for i = 1, 3 do local fresh; print(fresh); fresh = i end
--- a local is not in scope in its own value
local f = "outer"
local f = function() return f end
print(f())
local n = 1
local n = n + 1
print(n)
local function recursive() return recursive end
print(recursive() == recursive)
--- the target is also an operand
local t, a = { x = 5 }, "kept"
a = (t.x or 0) and a
print(a)
a = t.y or a
a = { a, a }
print(a[1], a[2])
local n = 2
n = n * 3 + n
n = -n .. n
print(n)
--- a call in a named field gives one value and no item
local function f() return 3, 4 end
local t = { 1, 2, x = f() }
print(#t, t.x, t[3])
print(#{ f(), f() }, #{ f(), (f()) }, #{ f(), y = 1 }, #{ [1] = 1, [2] = 2 })
--- a constructor of thirty thousand items
local items = {}
for i = 1, 30000 do items[i] = i end
local list = load("return {" .. table.concat(items, ",") .. "}")()
print(#list, list[25551], list[30000])
--- a shortened list can be popped and sorted
local t = { 4, 2, 3, 1 }
t[#t] = nil
print(table.remove(t), #t)
t[#t + 1] = 0
t[#t] = nil
table.sort(t)
print(table.concat(t, " "))
--- keys of every kind
local t, key = {}, {}
t[1.0], t[2 ^ 40], t[-1], t[0], t[0.5], t[true], t[key], t["1"] = "a", "b", "c", "d", "e", "f", "g", "h"
t[6e7] = "far"
print(t[1], t[1 << 40], t[-1], t[-0.0], t[0.5], t[true], t[key], t["1"], t[60000000], #t, t[nil], t[0 / 0])
--- a list filled backwards
local t = {}
for i = 200, 1, -1 do t[i] = i end
local sum = 0
for _, value in ipairs(t) do sum = sum + value end
print(#t, sum, table.concat(t, "", 198))
--- removing while walking
local t, seen = { 1, 2, 3, 4, a = 1, b = 2, [10] = 3 }, 0
for key in pairs(t) do t[key] = nil; seen = seen + 1 end
print(seen, next(t))
--- varargs
local function count(...) return select("#", ...), ... end
print(count())
print(count(nil, nil))
local function named(first, ...) local second, third = ...; return first, second, third, (...), { ... } ~= nil end
print(named())
print(named(1, 2, 3, 4))
print(count(table.unpack({}, 1, 300)) == 300, arg == nil or true)
--- a hundred and fifty upvalues and locals
local names = {}
for i = 1, 150 do names[i] = "v" .. i end
print(load("local " .. table.concat(names, ",") .. " = " .. ("1,"):rep(149) .. "1 return function() return " .. table.concat(names, "+") .. " end")()())
