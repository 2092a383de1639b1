--- levels
local function blame(level) error("message", level) end
local function caller(level)
  blame(level)
end
for level = 0, 2 do print(pcall(caller, level)) end
--- any value can be raised
print(pcall(error))
print(pcall(error, 5))
print(select(2, pcall(error, { code = 1 })).code)
print(pcall(error, "100%d"))
--- xpcall passes arguments, and its handler's result
print(xpcall(function(...) return ... end, print, 1, nil, 3))
print(xpcall(function() error("x", 0) end, function(m) return m .. "!" end))
print((xpcall(error, error)))
--- assert
print(pcall(function() assert(false) end))
print(pcall(function() assert(nil, "100%s") end))
print(pcall(function() assert(false, 5) end))
print(pcall(function() assert(false, nil) end))
print(pcall(function() assert() end))
print(assert(1, 2, nil))
--- indexing nil names the variable
local up
local t = { inner = {} }
print(pcall(function() return missing.x end))
print(pcall(function() local own; return own.x end))
print(pcall(function() return up.x end))
print(pcall(function() return t.inner.gone.x end))
print(pcall(function() t.gone.x = 1 end))
print(pcall(function() up:method() end))
--- calling nil names the variable
local t = {}
print(pcall(function() missing() end))
print(pcall(function() t.gone() end))
print(pcall(function() t:gone() end))
print(pcall(function() local own = 5; own() end))
print(pcall(function() return string.gone() end))
print(pcall(nil))
--- arithmetic names the variable
local t = {}
print(pcall(function() return t.speed * 2 end))
print(pcall(function() local own = {}; return 1 + own end))
print(pcall(function() return -missing end))
print(pcall(function() return "text" .. t.name end))
print(pcall(function() return #t.list end))
print(pcall(function() return t.mask & 1 end))
print(pcall(function() return 1.5 | 1 end))
--- comparisons name the types
print(pcall(function() return 1 < "2" end))
print(pcall(function() return nil > 1 end))
print(pcall(function() return {} <= {} end))
--- bad keys
print(pcall(function() local t = {}; t[nil] = 1 end))
print(pcall(function() local t = {}; t[0 / 0] = 1 end))
print((pcall(next, {}, "absent")))
--- bad loops
print(pcall(function() for i = 1, 10, 0 do end end))
print(pcall(function() for i = 1, {} do end end))
print(pcall(function() for i = nil, 1 do end end))
print(pcall(function() for k in pairs(nil) do end end))
--- the line is that of the failing part
local t = {}
print(pcall(function()
  local sum = 1 +
    2
  return sum,
    t.a.b
end))
print(pcall(function()
  local text = [[
two
lines]] --[[ and a
comment ]]
  string.rep()
end))
