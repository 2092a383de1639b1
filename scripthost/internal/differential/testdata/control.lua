--- a caught error leaves captured locals attached
local count = 0
local function bump() count = count + 1 end
pcall(error, "once")
bump()
pcall(function() local t; return t.x end)
count = count + 10
bump()
print(count)
--- a closure made before an error keeps its values
local survivor
xpcall(function() local secret = "mine"; survivor = function() return secret end; error("out") end, function() end)
local function churn(a, b, c, d) return a, b, c, d end
churn(1, 2, 3, 4)
print(survivor())
--- goto continue leaves captured locals attached
local total, kept = 0, {}
local function add(n) total = total + n end
for i = 1, 4 do
  local own = i
  kept[i] = function() own = own * 2; return own end
  if i % 2 == 0 then goto continue end
  add(i)
  ::continue::
end
add(100)
print(total, kept[1](), kept[2](), kept[2](), kept[4]())
--- break from a nested block closes its locals
local kept
while true do
  do local inner = "inner"; kept = function() return inner end; if kept then break end end
end
local a, b, c = 1, 2, 3
print(kept(), a, b, c)
--- break in the middle of a block
for i = 1, 3 do print(i) break print("never") end
--- each turn of a repeat has its own locals, which the condition sees
local kept, i = {}, 0
repeat i = i + 1; local own = i; kept[i] = function() return own end until own == 3
print(kept[1](), kept[2](), kept[3]())
--- a backward goto makes fresh locals
local kept, i = {}, 1
::top::
local own = i * 10
kept[i] = function() return own end
i = i + 1
if i <= 3 then goto top end
print(kept[1](), kept[2](), kept[3]())
--- goto out of nested loops
for i = 1, 3 do for j = 1, 3 do if i * j == 4 then goto done end print(i, j) end end
::done::
print("done")
--- numeric loops
for i = 3, 1 do print("never") end
for i = 1, 2, 0.25 do print(i) end
for i = 10, 1, -4 do print(i) end
for i = 1, 3 do print(i); i = 10 end
local limit = 2
for i = 1, limit do limit = 5; print(i) end
for i = 1, math.huge do if i > 2 then break end print(i) end
--- an iterator alone gets no stale arguments
local function pollute() local a, b, c, d = 1, 2, 3, 4 end
pollute()
local calls = 0
local function iterator(state, control) calls = calls + 1; print(state, control); if calls < 3 then return calls end end
for k in iterator do end
--- an iterator may give false, and many values
local n = 0
for a, b, c, d in function() n = n + 1; if n < 3 then return false, n, n * 2 end end do print(a, b, c, d) end
--- tail calls take no stack
local function down(n) if n == 0 then return "bottom" end return down(n - 1) end
print(down(300000))
--- deep recursion works and endless recursion is an error
local function sum(n) if n == 0 then return 0 end return n + sum(n - 1) end
print(sum(6000))
local function endless() return endless() + 1 end
local ok, message = pcall(endless)
print(ok, message:find("stack overflow") ~= nil, sum(10))
--- to-be-closed variables close in reverse, however the block ends
local function guard(name) return setmetatable({}, { __close = function(_, why) print("closing", name, why) end }) end
do local a <close>, b <const> = guard("a"), 1; local c <close> = guard("c"); local none <close> = nil end
for i = 1, 2 do local d <close> = guard(i); if i == 2 then break end end
print((function() local e <close> = guard("e"); return "result" end)())
print(pcall(function() local f <close> = guard("f"); error("thrown", 0) end))
--- the fourth value of a generic for is closed
for _ in next, { 1 }, nil, setmetatable({}, { __close = function() print("closed") end }) do print("body") end
--- load
print(load("return ...")(1, 2))
local own = { x = 5 }
print(load("y = x * 2 return y", "=own", "t", own)(), own.y, y)
local pieces, i = { "return ", "4", "2" }, 0
print(load(function() i = i + 1; return pieces[i] end)())
print((load("return +")), pcall(load("error('inside')", "=named")))
--- _ENV
local print = print
do local _ENV = { x = 1 }; y = x + 1; print(x, y, _ENV.y) end
print(y, _ENV == _G)
--- refused: goto into the scope of a local
goto later; local x; ::later:: print(x)
--- refused: goto with no label
goto nowhere
--- refused: a label twice
::twice:: ::twice::
--- refused: break outside a loop
break
--- refused: assigning to a constant
local fixed <const> = 1; fixed = 2
--- refused: varargs outside a vararg function
local function f() return ... end
--- refused: an unknown escape
print("\q")
--- refused: a malformed number
print(0x)
--- refused: a statement after return
return 1 print(2)
