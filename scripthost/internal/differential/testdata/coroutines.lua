--- values go both ways
local co = coroutine.create(function(a, b) local c, d = coroutine.yield(a + b); return coroutine.yield(c, d) end)
print(coroutine.status(co), coroutine.resume(co, 1, 2))
print(coroutine.resume(co))
print(coroutine.resume(co, "x", nil))
print(coroutine.status(co), coroutine.resume(co))
--- a yield inside pcall, with an error after it
local step = coroutine.wrap(function()
  print(pcall(function() print(coroutine.yield(1)); error("late") end))
  print(xpcall(function() return coroutine.yield(2) end, print))
  return "end"
end)
print(step()) print(step("a")) print(step("b", "c"))
--- a yield inside an iterator
local step = coroutine.wrap(function() for value in function() return coroutine.yield("more") end do print(value) end return "end" end)
print(step()) print(step(1)) print(step(nil))
--- status and running
local outer
outer = coroutine.create(function()
  print(coroutine.status(outer), coroutine.isyieldable(), coroutine.running() == outer, select(2, coroutine.running()))
  print(pcall(function() return coroutine.running() == outer end))
  coroutine.wrap(function() print(coroutine.status(outer), coroutine.resume(outer)) end)()
end)
print(coroutine.resume(outer))
print(coroutine.isyieldable(), select(2, coroutine.running()), type(outer))
--- errors end a coroutine
local co = coroutine.create(function() local t; return t.x end)
print(coroutine.resume(co))
print(coroutine.status(co), coroutine.resume(co))
local thrown = {}
print(select(2, pcall(coroutine.wrap(function() error(thrown) end))) == thrown)
--- a finished wrapper raises
local once = coroutine.wrap(function() end)
once()
print(pcall(once))
--- a yield with no coroutine raises
print(pcall(coroutine.yield, 1))
--- a yield across a library function raises
print(coroutine.resume(coroutine.create(function() table.sort({ 1, 2, 3 }, function() coroutine.yield() end) end)) == false)
--- a coroutine outlives the one that made it
local inner
coroutine.wrap(function() inner = coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i) end end); inner() end)()
print(inner(), inner())
--- a suspended coroutine shares its locals with closures
local read, write
local step = coroutine.wrap(function() local v = 1; read, write = function() return v end, function(n) v = n end; coroutine.yield(); print(v); v = 3 end)
step() write(2) step()
print(read())
--- close
local co = coroutine.create(function() local g <close> = setmetatable({}, { __close = function() print("closed") end }); coroutine.yield() end)
coroutine.resume(co)
print(coroutine.close(co), coroutine.status(co))
local failed = coroutine.create(function() error("why", 0) end)
coroutine.resume(failed)
print(coroutine.close(failed))
--- a library function as the body
print(coroutine.wrap(string.rep)("ab", 2))
print(coroutine.wrap(coroutine.yield)(1, 2))
print(coroutine.wrap(pcall)(coroutine.yield, 3))
--- generators nest
local function walk(depth) return coroutine.wrap(function()
  if depth > 0 then for value in walk(depth - 1) do coroutine.yield(value) end end
  coroutine.yield(depth)
end) end
local total = 0
for value in walk(50) do total = total + value end
print(total)
